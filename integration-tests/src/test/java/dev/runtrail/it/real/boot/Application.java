package dev.runtrail.it.real.boot;

import dev.runtrail.it.host.Errands;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;

/** Alone in its package, because Spring scans that. */
@SpringBootApplication
public class Application {
  public static void main(String[] arguments) throws Exception {
    try (ConfigurableApplicationContext context = SpringApplication.run(Application.class)) {
      System.out.println(Errands.writeAndRead(context.getEnvironment().getProperty("file")));
      Errands.runChild("true");
      Request request = new Request.Builder().url(Errands.serveOnce().toURL()).build();
      System.out.println(new OkHttpClient().newCall(request).execute().body().string());
      System.out.println(OkHttpClient.class.getResource("OkHttpClient.class"));
    }
  }
}
