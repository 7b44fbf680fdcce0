package dev.runtrail.it.tool.host;

/** Loads the classes that its arguments name. */
public final class LoadingHost {
  private LoadingHost() {}

  public static void main(String[] args) throws ClassNotFoundException {
    for (String name : args) {
      Class.forName(name);
    }
  }
}
