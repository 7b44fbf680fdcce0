package dev.runtrail.capture.redact;

import static dev.runtrail.capture.redact.Texts.KEY;
import static dev.runtrail.capture.redact.Texts.knowing;
import static dev.runtrail.capture.redact.Texts.marker;
import static dev.runtrail.capture.redact.Texts.quoted;
import static dev.runtrail.capture.redact.Texts.redact;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.capture.redact.Redactor.Kind;
import dev.runtrail.log.Marker;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * In each example, what is between « and » is to become its marker, and nothing else may change.
 */
class RulesTest {
  private static final Pattern SECRET = Pattern.compile("«(.*?)»");
  private static final String LINE =
      "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj";

  private final Redactor redactor = new Redactor(List.of());

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"a\":[{\"session_token\" : \"«s»\",\"transfer_token\":\"«t 1»\",\"snapshotToken\":\"«string»\"}]}",
        "{\"session_token\":{\"value\":[\"«abc»\"],\"set\":true}}",
        "{\"echo\":\"«super-secret-value»\",\"client_secret\":\"«super-secret-value»\"}",
        "{\"access_token\":\"«abc»\",\"token_type\":\"Bearer\",\"expires_in\":3600}",
        "{\"headers\":{\"Authorization\":\"Bearer «opaque»\",\"X-Api-Key\":\"«k1»\"}}",
        "{\"token\":\"«9f8e7d6c5b4a39281706f5e4»\"}",
        "grant_type=refresh_token&refresh_token=«r1»&client_id=app&client_secret=«s3»",
        "curl -H 'Authorization: Bearer «mF_9.B5f-4.1JqM2x8Lp»' https://h/?a=1&api_key=«abc»#top",
        "git clone https://me:«p4ss»@example.com/x.git and https://«a1b2c3d4e5f6a7b8c9»@example.com",
        "export SERVICE_TOKEN=«a1B2c3D4e5F6g7H8i9J0»; echo",
        "Use «sk-proj-a1B2c3D4e5F6g7H8i9J0». Or «AKIAIOSFODNN7EXAMPLE», («ghp_a1B2c3D4e5F6g7H8i9J0k1L2»)",
        "«eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2lnbmF0dXJl»",
        "-----BEGIN PRIVATE KEY-----\n«" + LINE + "»\n«Zm9vYg»==\n-----END PRIVATE KEY-----\n",
        "{\"properties\":{\"password\":{\"type\":\"string\"},\"session_token\":{\"type\":\"string\"}},\"required\":[\"password\"]}",
        "{\"max_tokens\":1024,\"input_tokens\":12345678,\"token\":\"Hello\",\"key\":\"name\",\"api_key\":null,\"password\":\"\"}",
        "login(user=user, password=password); if (a&&password==b) x = c ? \"password\" : \"text1\";",
        "String apiKey = System.getenv(\"OPENAI_API_KEY\"); url += \"?api_key=\" + apiKey + \"&password=%s\";",
        "h.put(\"Authorization\", \"Bearer \" + token); // Bearer authentication-scheme, sk-learn-is-a-library",
        "if (pem.startsWith(\"-----BEGIN PRIVATE KEY-----\")) { return pem.replace(\"-----END PRIVATE KEY-----\", \"\"); }",
        "-----BEGIN CERTIFICATE-----\n" + LINE + "\n-----END CERTIFICATE-----\n",
        "PGPASSWORD=«Summer2024» psql --password=«correcthorsebattery» --api-key '«k3y-abc»' --token «a1B2c3D4e5F6g7H8i9J0»",
        "POSTGRES_PASSWORD=«mysecretpassword» sh test.sh --token=«made-up-build-token» --token «t0ken1» --max-token=100",
        "[\"curl\",\"-u\",\"me:«s3cr3t!»\",\"--password\",\"«hunter22»\"]",
        "mysql -uroot -p«SECRET» db; mysqldump --port=1 -p'«hunter22»' db | 7z a -p«correct-horse-battery» x.7z",
        "/usr/bin/mysql -e \"use a; select 1\" -h db \n  -p«tiger»\nmkdir -pv1234567",
        "[[\"mariadb\",\"-e\",\"a;b\",\"-p«s3cr3t!»\"],[\"docker\",\"login\"],[\"mkdir\",\"-p\",\"build2024\"]]",
        "sshpass -p «hunter22» ssh h mkdir -p build2024; docker login -u me -p «t0ps3cret» && curl -ume:«s3same77» h",
        "redis-cli -a «0pensesame» ping; unzip -P«tiger» x.zip; docker login; mkdir -p build2024",
        "mysql -p shop2024; mysql -p$PW; docker run --name mysql -p3306:3306 x; find /var/lib/mysql -print",
        "javac -cp mysql-connector.jar -processorpath x; ls -a build2024; ssh -p2222 h",
        "> Authorization: Basic «bWU6aHVudGVyMg==»\r\n> authorization: Bearer «0paque»\r\n> X-Api-Key: «abc123»\r\n",
        "> Cookie: lang=en; sid=«0a1b2c3d»\r\n< Set-Cookie: id=«4e5f6a7b»; Max-Age=31536000\r\n",
        "db:\n  password: «Tr0ub4dor!» # old\nmail.password=«s3same77»\n<password>«0pensesame»</password>",
        "--b\r\nContent-Disposition: form-data; name=\"session_token\"\r\nContent-Type: text/plain\r\n\r\n«s 1»\r\n"
            + "--b\r\nContent-Disposition: form-data; name=\"model\"\r\n\r\nwhisper-1\r\n--b--",
        "--password=PASSWORD --password prompts --api-key $KEY_2 API_KEY=settings.api_key PRIVATE_KEY=./id1.pem",
        "private_key: Ed25519PrivateKey\nthis.password = input1;\napiKey = base64(x)\nAPI_KEY=os.environ['K']",
        "docker run -u app1:group1; Authorization: AWS4-HMAC-SHA256 x; <password>${env.PW1}</password> API_KEY=[redacted:sha256:",
        "postgres://user:${DB_PASSWORD}@db:5432/app http://localhost:8080/@me"
      })
  void findsCredentialsAndNothingElseAtAnyLevelOfEscaping(String example) {
    String real = real(example);
    String expected = expected(example);
    for (int level = 0; level < 4; level++) {
      for (Kind kind : List.of(Kind.BODY, Kind.OTHER)) {
        assertThat(redact(new Redactor(List.of()), kind, real)).isEqualTo(expected);
        assertThat(redact(new Redactor(List.of()), kind, expected)).isEqualTo(expected);
      }
      real = level == 1 ? Texts.overQuoted(real) : quoted(real);
      expected = level == 1 ? Texts.overQuoted(expected) : quoted(expected);
    }
  }

  @Test
  void aLabelIsRedactedOnlyAsAMessagesOwnPassword() {
    String labels = "{\"password\":\"Enter your password\"}";
    assertThat(redact(redactor, Kind.BODY, labels)).contains(marker("Enter your password"));
    assertThat(redact(redactor, Kind.OTHER, labels)).isEqualTo(labels);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Authorization|Bearer «abc»",
        "authorization|«bare»",
        "Proxy-Authorization|Digest «username=\"a\", response=\"b\"»",
        "Authorization|Basic «bWU6aHVudGVyMg==»",
        "Authorization|AWS4-HMAC-SHA256 Credential=«AKID»/20270101/eu/bedrock/aws4_request, SignedHeaders=host, Signature=«5d67»",
        "X-Amz-Security-Token|«FwoG»",
        "x-goog-api-key|«k»",
        "Ocp-Apim-Subscription-Key|«k»",
        "Cookie|a=«1»; sid=\"«abc=»\"",
        "Set-Cookie|sid=«abc»; Path=/; HttpOnly",
        "Location|/next?access_token=«abc»&page=2",
        "x-amzn-bedrock-input-token-count|12",
        "anthropic-ratelimit-tokens-limit|80000",
        "Idempotency-Key|retry-1234",
        "Content-Type|application/json; charset=utf-8"
      })
  void redactsHeaders(String name, String example) {
    assertThat(redactor.redactHeader(name, real(example))).isEqualTo(expected(example));
    assertThat(new Redactor(List.of()).redactHeader(name, expected(example)))
        .isEqualTo(expected(example));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "https://«me»:«p@ss»@h:8/v1?key=«abc»&alt=sse#access_token=«def»",
        "https://h/services/T01/«x9TbW2nLp8Vd3Yc4mK7r»/send?sig=«a»&X-Amz-Credential=«AKID»%2F2027%2Feu",
        "http://[::1]:80/model/anthropic.claude-3-5-sonnet-20241022-v2%3A0/converse?api-version=2024-10-21&max_tokens=5"
      })
  void redactsUrls(String example) {
    assertThat(redactor.redactUrl(real(example))).isEqualTo(expected(example));
    assertThat(new Redactor(List.of()).redactUrl(expected(example))).isEqualTo(expected(example));
  }

  @Test
  void aReplayedHostsEncodedMarkerGivesTheSameUrlFormAndHeader() {
    for (String key : List.of(KEY, marker(KEY))) {
      Redactor fresh = key.equals(KEY) ? knowing(KEY) : new Redactor(List.of());
      String encoded = URLEncoder.encode(key, UTF_8);
      String basic = Base64.getEncoder().encodeToString(("me:" + key).getBytes(UTF_8));
      assertThat(fresh.redactUrl("http://h/v" + encoded + "?q=" + encoded))
          .isEqualTo("http://h/v" + marker(KEY) + "?q=" + marker(KEY));
      assertThat(redact(fresh, Kind.BODY, "a=1&password=" + encoded))
          .isEqualTo("a=1&password=" + marker(KEY));
      assertThat(fresh.redactHeader("Authorization", "Basic " + basic))
          .isEqualTo("Basic " + marker(KEY));
      assertThat(fresh.redactHeader("X-Auth", "me:" + key)).isEqualTo(marker("me:") + marker(KEY));
    }
  }

  @Test
  void learnsFromTheEnvironmentOnlyWhatIsSecret() {
    redactor.learnFromEnvironment(
        Map.of(
            "PWD",
            "/home/Me/project1",
            "SSH_AUTH_SOCK",
            "/tmp/ssh-X1b2/agent.1",
            "MODEL",
            "gpt-4o-mini",
            "DB",
            "postgres://me:p%40ssw0rd@db/app",
            "MY_TOKEN",
            "hunter2",
            "USE_AUTH",
            "true",
            "DB_PASSWORD",
            "postgres"));
    String example =
        "/home/Me/project1 /tmp/ssh-X1b2/agent.1 gpt-4o-mini «p@ssw0rd» «hunter2» true postgres";
    assertThat(redact(redactor, Kind.OTHER, real(example))).isEqualTo(expected(example));
  }

  @Test
  void aWatchedFileKeepsItsNamesAndOtherValuesHoweverItWasSaved() {
    String example =
        "\uFEFFMODEL=gpt-4o\r\nKEY_SIZE=2048\r\nAPI_KEY=\"«"
            + KEY
            + "»\"\r\nDB_PASSWORD=«tiger»\r\ndb:5432:app:me:«lion»\r\n";
    for (var charset : List.of(UTF_8, UTF_16LE)) {
      Redactor fresh = new Redactor(List.of());
      assertThat(
              new String(
                  redact(fresh, Kind.WATCH_FILE, real(example).getBytes(charset), 7), charset))
          .isEqualTo(expected(example));
      assertThat(redact(fresh, Kind.BODY, quoted(real(example) + " a tiger")))
          .isEqualTo(quoted(expected(example) + " a tiger"));
    }
  }

  @Test
  void aBinaryWatchedFileIsOneSecret() {
    String key = "0\1\2\3binary key\4";
    assertThat(redact(redactor, Kind.WATCH_FILE, key)).isEqualTo(marker(key));
    assertThat(redact(redactor, Kind.OTHER, "<" + key + ">")).isEqualTo("<" + marker(key) + ">");
  }

  @Test
  void aLargeBinaryWatchedFileIsKnownElsewhereOrCountedAsForgotten() {
    String key = "\1" + Texts.digits(40_000);
    redactor.learnFromWatchFile(key.getBytes(UTF_8));
    assertThat(redact(redactor, Kind.OTHER, key)).isEqualTo(marker(key));
    assertThat(redactor.forgotSome()).isFalse();
    redactor.learnFromWatchFile((key + key).getBytes(UTF_8));
    assertThat(redactor.forgotSome()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(ints = {100_000, 1_000_000})
  void noneOfALongTokenIsLeft(int length) {
    String token = Texts.digits(length);
    String json = "{\"session_token\":\"%s\",\"n\":1}";
    for (String form : List.of(json, quoted(json))) {
      String redacted = redact(redactor, Kind.BODY, form.formatted(token));
      assertThat(redacted.replaceFirst(Marker.REGEX, "%s")).isEqualTo(form);
      assertThat(redacted.contains(marker(token))).isNotEqualTo(redactor.forgotSome());
    }
    assertThat(redactor.forgotSome()).isEqualTo(length > Secrets.LONGEST);
  }

  @Test
  void theGenerationGrowsOnlyWithNewSecrets() {
    redactor.redactHeader("x-api-key", KEY);
    redactor.redactHeader("Authorization", "Bearer " + KEY);
    redactor.redactHeader(
        "Authorization", "AWS4-HMAC-SHA256 Signature=5d672d79c15b13162d9279b0855cfba6");
    redactor.learnFromWatchFile(
        ("TOKEN=" + marker("a") + "\nURL=https://" + marker("b") + "@h\n").getBytes(UTF_8));
    assertThat(redactor.generation()).isOne();
  }

  private static String real(String example) {
    return example.replaceAll("[«»]", "");
  }

  private static String expected(String example) {
    return SECRET.matcher(example).replaceAll(match -> marker(match.group(1)));
  }
}
