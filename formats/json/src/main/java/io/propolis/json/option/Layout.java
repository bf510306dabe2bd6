package io.propolis.json.option;

/** How the records of a JSON file are laid out. */
public enum Layout {
  /** Decided for each file by its head. */
  AUTO,
  /** No record spans lines, so the file can be split. */
  LINES,
  /** Line ends mean nothing, so one reader takes the whole file. */
  DOCUMENT
}
