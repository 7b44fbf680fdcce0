package dev.runtrail.provider;

/** Takes a response as a series of JSON documents, whatever framing they came in. */
interface Events extends ByteSink {
  /** The bytes since the last call were one document. */
  void endEvent();
}
