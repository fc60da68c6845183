import type { Json } from '../../../runtime/json.js';
import { locate, parseJson, type Position } from './json-file.js';
import { isYamlPath, locateInYaml, parseYaml } from './yaml-file.js';

/** A schema file may have any name. If that says neither JSON nor YAML, its start decides. */
export function holdsYaml(text: string, file: string): boolean {
  return isYamlPath(file) || (!/\.json$/i.test(file) && /^\s*(?:---|#|[\w$"]+:)/.test(text));
}

export function parseData(text: string, file: string, isYaml = isYamlPath(file)): Json {
  return (isYaml ? parseYaml : parseJson)(text, file);
}

export function locateInData(
  text: string,
  file: string,
  pointer: string,
  isYaml = isYamlPath(file),
): Position {
  return (isYaml ? locateInYaml : locate)(text, pointer);
}
