import type { Json } from '../../../runtime/json.js';
import { locate, parseJson, type Position } from './json-file.js';
import { isYamlPath, locateInYaml, parseYaml } from './yaml-file.js';

// A file is YAML if its name says so, and otherwise JSON.

export function parseData(text: string, file: string): Json {
  return (isYamlPath(file) ? parseYaml : parseJson)(text, file);
}

export function locateInData(text: string, file: string, pointer: string): Position {
  return (isYamlPath(file) ? locateInYaml : locate)(text, pointer);
}
