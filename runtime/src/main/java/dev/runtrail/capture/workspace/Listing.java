package dev.runtrail.capture.workspace;

import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** A folder's files as they were first seen, packed into about 30 bytes each. */
final class Listing {
  static final Listing EMPTY = new Listing(new TreeMap<>());

  private final String names;
  private final int[] ends;
  private final long[] stamps;

  Listing(SortedMap<String, Long> stampsByName) {
    names = String.join("", stampsByName.keySet());
    ends = new int[stampsByName.size()];
    stamps = new long[ends.length];
    int index = 0;
    for (Map.Entry<String, Long> file : stampsByName.entrySet()) {
      ends[index] = start(index) + file.getKey().length();
      stamps[index++] = file.getValue();
    }
  }

  int size() {
    return ends.length;
  }

  long bytes() {
    return names.length() + (long) size() * (Integer.BYTES + Long.BYTES);
  }

  String name(int index) {
    return names.substring(start(index), ends[index]);
  }

  Known get(String name) {
    for (int low = 0, high = size(); low < high; ) {
      int middle = (low + high) >>> 1;
      int order = name(middle).compareTo(name);
      if (order == 0) {
        return new Known(stamps[middle], Known.ONLY_LISTED, false);
      } else if (order < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return Known.ABSENT;
  }

  private int start(int index) {
    return index == 0 ? 0 : ends[index - 1];
  }
}
