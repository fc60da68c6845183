export type Release = object;
