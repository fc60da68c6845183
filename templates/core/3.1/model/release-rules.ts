/** The rules that only a later release has. */
export interface ReleaseRules {}
