package dev.runtrail.it.http.host;

import java.net.Authenticator;
import java.net.PasswordAuthentication;

final class Password extends Authenticator {
  @Override
  protected PasswordAuthentication getPasswordAuthentication() {
    return new PasswordAuthentication("user", Bodies.SECRET.toCharArray());
  }
}
