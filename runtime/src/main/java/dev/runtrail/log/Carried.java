package dev.runtrail.log;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A file whose content was found in a request, and how much of it.
 *
 * @param watched whether it is a file that holds secrets
 * @param inHead whether it was found only in the URL or the headers
 */
public record Carried(String path, long bytes, boolean watched, boolean inHead) {
  /** With six bytes to a character, a line still stays below the limit that readers set. */
  private static final int LONGEST_LIST = 120_000;

  private static final int AROUND_PATH = 12;

  /** As many of the first as one record can hold. */
  public static List<Carried> thatFit(List<Carried> all) {
    int length = 0;
    for (int i = 0; i < all.size(); i++) {
      length += all.get(i).path.length() + AROUND_PATH;
      if (length > LONGEST_LIST) {
        return all.subList(0, i);
      }
    }
    return all;
  }

  static List<Carried> from(Fields fields) {
    List<Carried> all = new ArrayList<>();
    for (Object item : fields.items(Field.CARRIES)) {
      if (item instanceof Map<?, ?> members
          && members.get(Field.PATH.key()) instanceof String path) {
        long bytes = members.get(Field.BYTES.key()) instanceof Long number ? number : 0;
        all.add(
            new Carried(path, bytes, isSet(members, Field.WATCHED), isSet(members, Field.IN_HEAD)));
      }
    }
    return all;
  }

  static void putInto(Fields fields, List<Carried> all) {
    List<Object> items = new ArrayList<>();
    for (Carried file : all) {
      Map<String, Object> members = new TreeMap<>();
      members.put(Field.PATH.key(), file.path);
      members.put(Field.BYTES.key(), file.bytes);
      if (file.watched) {
        members.put(Field.WATCHED.key(), true);
      }
      if (file.inHead) {
        members.put(Field.IN_HEAD.key(), true);
      }
      items.add(members);
    }
    fields.putIfPresent(Field.CARRIES, items.isEmpty() ? null : items);
  }

  private static boolean isSet(Map<?, ?> members, Field field) {
    return members.get(field.key()) instanceof Boolean flag && flag;
  }
}
