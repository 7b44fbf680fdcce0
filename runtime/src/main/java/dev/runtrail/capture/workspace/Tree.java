package dev.runtrail.capture.workspace;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What is {@link Known} of each file. Its lock is never held while one is read. */
final class Tree {
  private static final int FOLDER_BYTES = 450;
  private static final int FILE_BYTES = 140;

  private static final class Folder {
    /** Null until the folder is listed; nothing can be said of its files before. */
    @Nullable Listing first;

    final Map<String, Known> later = new HashMap<>();

    long bytes() {
      return FOLDER_BYTES + (first == null ? 0 : first.bytes()) + (long) later.size() * FILE_BYTES;
    }
  }

  private final NavigableMap<String, Folder> folders = new TreeMap<>();
  private long bytes;

  synchronized long bytes() {
    return bytes;
  }

  /** Notes a folder whose files are to be listed, and not to be taken for new. */
  synchronized void expect(String folder) {
    if (folders.putIfAbsent(folder, new Folder()) == null) {
      bytes += FOLDER_BYTES;
    }
  }

  synchronized void listed(String path, Listing files, List<String> subfolders) {
    subfolders.forEach(this::expect);
    Folder folder = folder(path);
    if (folder != null && folder.first == null) {
      folder.first = files;
      bytes += files.bytes();
    }
  }

  /** Makes a new folder known. False if it is outside the tree, or yet to be listed. */
  synchronized boolean enter(String path) {
    Folder folder = folder(path);
    return folder != null && folder.first != null;
  }

  synchronized boolean hasFolder(String path) {
    return folders.containsKey(path);
  }

  /** Null outside the tree, and in a folder that is not listed. */
  synchronized @Nullable Known get(String file) {
    String parent = RawPaths.parent(file);
    Folder folder = folders.get(parent);
    if (folder == null) {
      Folder above = nearest(parent);
      return above == null || above.first == null ? null : Known.ABSENT;
    }
    String name = RawPaths.name(file);
    return folder.first == null ? null : folder.later.getOrDefault(name, folder.first.get(name));
  }

  boolean wasCovered(String file) {
    Known known = get(file);
    return known != null && known.isCovered();
  }

  synchronized boolean wasThereAtFirst(String file) {
    Folder folder = folders.get(RawPaths.parent(file));
    return folder != null && folder.first != null && folder.first.get(RawPaths.name(file)).exists();
  }

  /** Null goes back to what was first listed. */
  synchronized void put(String file, @Nullable Known known) {
    String parent = RawPaths.parent(file);
    Folder folder = known == null ? folders.get(parent) : folder(parent);
    if (folder != null) {
      bytes -= folder.bytes();
      String name = RawPaths.name(file);
      if (known == null || (folder.first != null && known.equals(folder.first.get(name)))) {
        folder.later.remove(name);
      } else {
        folder.later.put(name, known);
      }
      bytes += folder.bytes();
    }
  }

  /** The paths of the files and folders that are, or once were, directly in a folder. */
  synchronized Set<String> children(String path) {
    Set<String> children = new TreeSet<>();
    Folder folder = folders.get(path);
    if (folder != null) {
      folder.later.keySet().forEach(name -> children.add(path + "/" + name));
      for (int i = 0; folder.first != null && i < folder.first.size(); i++) {
        children.add(path + "/" + folder.first.name(i));
      }
    }
    for (String below : below(path).keySet()) {
      if (below.lastIndexOf('/') == path.length()) {
        children.add(below);
      }
    }
    return children;
  }

  /** A folder with none below it: this one, or one under it. */
  synchronized String leafOf(String path) {
    NavigableMap<String, Folder> below = below(path);
    return below.isEmpty() ? path : below.lastKey();
  }

  /** A folder, if it is known, and all below it. */
  private List<String> subtree(String path) {
    List<String> all = new ArrayList<>(below(path).keySet());
    if (folders.containsKey(path)) {
      all.add(0, path);
    }
    return all;
  }

  synchronized void remove(String path) {
    for (String gone : subtree(path)) {
      bytes -= requireNonNull(folders.remove(gone)).bytes();
    }
  }

  /** A folder that comes from outside is yet to be listed. */
  synchronized void move(String from, String to) {
    remove(to);
    if (folder(RawPaths.parent(to)) != null) {
      for (String moved : subtree(from)) {
        folders.put(to + moved.substring(from.length()), folders.remove(moved));
      }
      expect(to);
    }
    remove(from);
  }

  private NavigableMap<String, Folder> below(String path) {
    return folders.subMap(path + '/', true, path + (char) ('/' + 1), false);
  }

  /** Makes it, and those above it, if it lies in the tree. Below a listed folder it is new. */
  private @Nullable Folder folder(String path) {
    Folder above = nearest(path);
    for (String at = path; above != null && !folders.containsKey(at); at = RawPaths.parent(at)) {
      Folder made = new Folder();
      made.first = above.first == null ? null : Listing.EMPTY;
      folders.put(at, made);
      bytes += FOLDER_BYTES;
    }
    return folders.get(path);
  }

  private @Nullable Folder nearest(String path) {
    for (int end = path.length(); end >= 0; end = path.lastIndexOf('/', end - 1)) {
      Folder folder = folders.get(path.substring(0, end));
      if (folder != null) {
        return folder;
      }
    }
    return null;
  }
}
