package dev.runtrail.bench;

/** Why there will be no figures. */
final class Failure extends RuntimeException {
  Failure(String message) {
    super(message);
  }
}
