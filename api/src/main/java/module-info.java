/** How a host reports its own tool calls and approvals. */
module dev.runtrail.api {
  requires static org.jspecify;

  exports dev.runtrail.api;
}
