export interface Issue {
  /** Where in the value, as a JSON Pointer. */
  pointer: string;
  keyword: string;
  message: string;
}
