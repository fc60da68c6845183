export interface Graph<Vertex> {
  next(vertex: Vertex): Iterable<Vertex>;
  /** Whether `settle` has had this vertex, in this walk or an earlier one. */
  isSettled(vertex: Vertex): boolean;
  /** Gets vertices that all reach each other, or one that is on no cycle. */
  settle(component: Vertex[], isCycle: boolean): void;
}

/**
 * Settles each strongly connected component that `root` reaches, after those that it refers to.
 * This is Tarjan's algorithm, in a loop, since a chain of references can be longer than the stack.
 */
export function settleComponents<Vertex>(root: Vertex, graph: Graph<Vertex>): void {
  if (graph.isSettled(root)) return;
  const open: Vertex[] = [];
  const positions = new Map<Vertex, number>();
  const enter = (vertex: Vertex) => {
    positions.set(vertex, open.length);
    // `lowest` is the position of the first open vertex that this one leads back to.
    return { position: open.push(vertex) - 1, lowest: Infinity, unread: [...graph.next(vertex)] };
  };
  const frames = [enter(root)];
  for (let frame; (frame = frames.at(-1));) {
    const next = frame.unread.pop();
    if (next === undefined) {
      frames.pop();
      const parent = frames.at(-1);
      if (parent && frame.lowest < frame.position) {
        parent.lowest = Math.min(parent.lowest, frame.lowest);
      } else graph.settle(open.splice(frame.position), frame.lowest === frame.position);
    } else if (!graph.isSettled(next)) {
      const position = positions.get(next);
      if (position === undefined) frames.push(enter(next));
      else frame.lowest = Math.min(frame.lowest, position);
    }
  }
}
