/** The requests that only a later release has. */
export interface ReleaseSubjects {}

/** The fields that only a later release has. */
export const releaseFields = {};
