/** What the schemas alone say of a project and the core. It is kept from one run to the next. */
export interface CoreFacts {
  version: string;
  notes: Note[];
  /** The names under which a decision can be made. */
  decidable: string[];
  /** The tools that a kit's specialism needs, and that the core does not have. */
  wanted: { tool: string; specialism: string }[];
}

export interface Note {
  name: string;
  level: 'allows' | 'tells' | 'asks' | 'blocks';
  decision?: string;
  text: string;
}
