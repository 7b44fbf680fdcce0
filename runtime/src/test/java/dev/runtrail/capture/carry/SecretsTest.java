package dev.runtrail.capture.carry;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runtrail.log.Carried;
import java.net.URLEncoder;
import java.security.KeyPairGenerator;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
  private static final String ENV =
      """
      # Settings for the staging environment
      # The password must be long. Generate the key: openssl rand
      KEYCLOAK_CLIENT=spring-boot-app
      NODE_ENV=production
      MODEL=claude-sonnet-4-5-20250929
      OPENAI_BASE_URL=https://eastus2x9k3m1q7z4b8.openai.example.com/openai/deployments
      AUTH_URL=https://login.example.com/oauth2/authorize
      MAX_TOKENS=100000000000
      KEY_PATH=/etc/keys/service1.pem
      DB_PASSWORD=postgres
      OTHER_API_KEY=your-api-key-here
      HANDLER=com.example.AbstractSingletonProxyFactoryBean2
      API_KEY="p@ss/w0rd+9?"
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          /.env             | export STRIPE=sk_live_4eC39HqLyjWDarjtT1zdp7dc   | sk_live_4eC39HqLyjWDarjtT1zdp7dc
          /.env             | DB_PASSWORD = 'tr0ub4dor&3' # rotated            | tr0ub4dor&3
          /.env             | PASSPHRASE="correct horse battery"               | correct horse battery
          /.env             | URL=postgres://app:Xy7pQ2mm@db.internal/app      | Xy7pQ2mm
          /.env             | TENANT=123e4567-e89b-12d3-a456-426614174000      | 123e4567-e89b-12d3-a456-426614174000
          /.env             | DB_PW='$ecr3t!Pa55w0rd'                          | $ecr3t!Pa55w0rd
          /.env             | APP_PASSWORD=abc defg hijk lmno # mail           | abc defg hijk lmno
          /.env             | A="-----BEGIN PUBLIC KEY----- x -----END PUBLIC KEY-----" TOKEN=q8Zr2LmP | q8Zr2LmP
          /credentials      | - clientSecret: w1nter-Garden                    | w1nter-Garden
          /.netrc           | machine a.example login me password n0t4u2know   | n0t4u2know
          /.pgpass          | db.internal:5432:app:me:s3same-open              | s3same-open
          /.npmrc           | //npm.example/:_authToken=npm_a1B2c3D4e5F6       | npm_a1B2c3D4e5F6
          /.git-credentials | https://me:ghp_16C7e42F292c@git.example          | ghp_16C7e42F292c
          /credentials      | aws_secret_access_key = wJal/K7MDENG/bPxRfiCYkq  | wJal/K7MDENG/bPxRfiCYkq
          /credentials.json | {"id":"x","client_secret":"GOCSPX-ab12","n":1}   | GOCSPX-ab12
          /run/secrets/db   | Winter2026!                                      | Winter2026!
          """)
  void oneSecretIsFoundInEveryForm(String path, String line, String secret) {
    byte[] bytes = secret.getBytes(UTF_8);
    List<String> forms =
        List.of(
            "it is" + secret + "ok",
            URLEncoder.encode(secret, UTF_8),
            HexFormat.of().formatHex(bytes),
            HexFormat.ofDelimiter(" ").withUpperCase().formatHex(bytes),
            Base64.getEncoder().encodeToString(bytes),
            Base64.getEncoder().encodeToString((":" + secret + "\n").getBytes(UTF_8)),
            Base64.getUrlEncoder().encodeToString(("a:" + secret + "b").getBytes(UTF_8)));
    for (byte[] saved :
        List.of(
            line.getBytes(UTF_8),
            ("\uFEFF" + line + "\r\n\r\n").getBytes(UTF_8),
            ("\uFEFF" + line + "\r\n").getBytes(UTF_16LE))) {
      Known known = new Known().read(path, saved);

      assertThat(forms)
          .allSatisfy(form -> assertThat(known.pathsInPrompt(form)).containsExactly(path));
      assertThat(known.inPrompt(secret.substring(0, secret.length() / 2))).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "NODE_ENV=production",
        "claude-sonnet-4-5-20250929",
        "https://eastus2x9k3m1q7z4b8.openai.example.com/openai/deployments",
        "https://login.example.com/oauth2/authorize",
        "100000000000",
        "/etc/keys/service1.pem",
        "connect to postgres",
        "the password must not be empty; which key? openssl",
        "cd spring-boot-app",
        "OTHER_API_KEY=your-api-key-here",
        "com.example.AbstractSingletonProxyFactoryBean2"
      })
  void anOrdinarySettingIsNoSecret(String text) {
    assertThat(new Known().read("/.env", ENV).inPrompt(text)).isEmpty();
  }

  @Test
  void aWeakPasswordCountsBesideItsName() {
    assertThat(new Known().read("/.env", ENV).inPrompt("10:DB_PASSWORD=postgres"))
        .containsExactly(new Carried("/.env", 20, true, false));
  }

  @ParameterizedTest
  @ValueSource(strings = {ENV, "GREETING=hello\nPLANET=earth\n", "PIN_SECRET=1234"})
  void aWholeFileCountsInFull(String text) {
    assertThat(new Known().read("/.env", text).inPrompt("$ cat .env\n" + text))
        .containsExactly(new Carried("/.env", text.length(), true, false));
  }

  @Test
  void aSecretOnlyInTheHeadIsMarked() {
    RequestSearch search = new Known().read("/.env", ENV).contents.search();

    search.headLine("/collect?v=p%40ss%2Fw0rd%2B9%3F");

    assertThat(search.finish()).containsExactly(new Carried("/.env", 12, true, true));
  }

  @Test
  void oneLineOfAPrivateKeyNamesThatKeyAlone() throws Exception {
    String first = pem();
    Known known = new Known().read("/a.pem", first).read("/b.pem", pem());

    assertThat(known.pathsInPrompt(first)).containsExactly("/a.pem");
    assertThat(known.pathsInPrompt(first.lines().toList().get(7))).containsExactly("/a.pem");
    assertThat(known.pathsInPrompt(pem())).isEmpty();
  }

  @Test
  void theOnlyLineOfAShortKeyIsFound() throws Exception {
    byte[] key =
        KeyPairGenerator.getInstance("Ed25519").generateKeyPair().getPrivate().getEncoded();
    String line = Base64.getEncoder().encodeToString(key);

    assertThat(
            new Known()
                .read(
                    "/a.pem",
                    "-----BEGIN PRIVATE KEY-----\n" + line + "\n-----END PRIVATE KEY-----")
                .pathsInPrompt(line))
        .containsExactly("/a.pem");
  }

  @Test
  void aBinaryKeyIsFoundInHex() {
    byte[] key = new byte[32];
    new Random(1).nextBytes(key);

    assertThat(new Known().read("/aes.key", key).pathsInPrompt(HexFormat.of().formatHex(key)))
        .containsExactly("/aes.key");
  }

  @Property(seed = "44")
  void everySecretIsPartOfItsFile(
      @ForAll @Chars({'k', 'e', 'y', '=', ':', '/', '@', '"', '\n', ' ', '7', 'Q'}) String text) {
    String file = "key=" + text;

    assertThat(SecretValues.in(file)).allSatisfy(value -> assertThat(file).contains(value));
  }

  @ParameterizedTest
  @ValueSource(strings = {"a", "/a", "key=\"", "://a:", "a1:", "key ", "\\n"})
  void aHugeRepetitiveFileIsLearned(String unit) {
    String text = unit.repeat(500_000 / unit.length()) + "\nTOKEN=q8Zr2LmP\n";

    assertThat(new Known().read("/.env", text).pathsInPrompt("q8Zr2LmP")).containsExactly("/.env");
  }

  private static String pem() throws Exception {
    KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
    generator.initialize(1024);
    byte[] key = generator.generateKeyPair().getPrivate().getEncoded();
    return "-----BEGIN PRIVATE KEY-----\n"
        + Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(key)
        + "\n-----END PRIVATE KEY-----\n";
  }
}
