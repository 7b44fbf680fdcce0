package dev.runtrail.export.ocsf;

/** The event classes in use. */
enum OcsfClass {
  BASE(0, "Base Event", "Uncategorized"),
  FILE(1001, "File System Activity", "System Activity"),
  PROCESS(1007, "Process Activity", "System Activity"),
  FINDING(2004, "Detection Finding", "Findings"),
  NETWORK(4001, "Network Activity", "Network Activity"),
  HTTP(4002, "HTTP Activity", "Network Activity"),
  API(6003, "API Activity", "Application Activity");

  static final int OTHER = 99;

  final int uid;
  final String caption;
  final String category;

  OcsfClass(int uid, String caption, String category) {
    this.uid = uid;
    this.caption = caption;
    this.category = category;
  }

  Activity activity(int id, String name) {
    return new Activity(this, id, name);
  }
}
