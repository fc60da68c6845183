import type { SchemaNode, ToolModel } from '../../model/types.js';
import type { Finding } from '../pair.js';
import type { Direction, Sides } from '../sides.js';
import type { Place } from '../places.js';

/** The runtime's `Steps`, with schemas in place of their validators. */
export interface PlannedSteps {
  place: Place;
  cases: Guarded[];
  drop: string[];
  fields: Map<string, PlannedSteps>;
  entries: Guarded[];
  knownKeys?: SchemaNode;
  items?: PlannedSteps;
  required: string[];
  minSize: number;
  demands: PlannedDemand[];
}

export interface Guarded {
  when?: SchemaNode;
  steps: PlannedSteps;
}

export interface PlannedDemand {
  schema: SchemaNode;
  place: Place;
  key?: string;
  renames?: string;
  isOption: boolean;
  /** Reads on from the place's name: "is now optional". */
  reason: string;
  finding?: Finding;
}

/** A difference that the schemas do not settle, so that the user may. */
export interface Gap {
  place: Place;
  direction: Direction;
  reasons: Set<string>;
  findings: Set<Finding>;
  tools: Set<string>;
}

export interface PlannedMessage {
  steps?: PlannedSteps;
  gaps: Gap[];
}

export interface BridgePlan {
  /** The tools that both releases have. */
  tools: (Sides<ToolModel> & Record<Direction, PlannedMessage>)[];
  gaps: Gap[];
}
