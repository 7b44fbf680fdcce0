package dev.runtrail.export.ocsf;

import dev.runtrail.log.JsonObject;

/** One activity of an event class, with the attributes that name it. */
final class Activity {
  private final JsonObject names;

  Activity(OcsfClass type, int id, String name) {
    names =
        new JsonObject()
            .put("class_uid", type.uid)
            .put("class_name", type.caption)
            .put("category_uid", type.uid / 1000)
            .put("category_name", type.category)
            .put("activity_id", id)
            .put("activity_name", name)
            .put("type_uid", type.uid * 100 + id)
            .put("type_name", type.caption + ": " + (id == OcsfClass.OTHER ? "Other" : name));
  }

  Draft draft() {
    return new Draft(names);
  }
}
