package dev.runtrail.capture.file;

/** What an open asks for. */
public enum Access {
  READ,
  WRITE,
  /** Fails if the name exists, so nothing is replaced. */
  CREATE_NEW,
  NO_FOLLOW,
  DELETE_ON_CLOSE,
  /** The descriptor takes only aligned buffers, so it cannot be borrowed. */
  DIRECT
}
