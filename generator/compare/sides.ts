export type Side = 'old' | 'new';
export type Sides<Value> = Record<Side, Value>;

export const sides = ['old', 'new'] as const;

export function opposite(side: Side): Side {
  return side === 'old' ? 'new' : 'old';
}

export function bySide<Value>(make: (side: Side) => Value): Sides<Value> {
  return { old: make('old'), new: make('new') };
}

export type Direction = 'request' | 'response';
