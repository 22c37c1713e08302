// Decides which of the 52 lasting nodes goes where, so that each card seems to travel.
// A face-down node has no identity: it gets one when it is turned.

import type { Card } from "./basics";

export interface Spot {
  zone: string;
  card: Card | null;
}

/** For each wanted spot, the index of the node that should take it. */
export function assignNodes(nodes: readonly Spot[], wanted: readonly Spot[]): number[] {
  const free = new Set(nodes.keys());
  const chosen = wanted.map(() => -1);
  const assign = (fits: (node: Spot, spot: Spot) => boolean) => {
    wanted.forEach((spot, at) => {
      if (chosen[at] !== -1) return;
      for (const index of free) {
        const node = nodes[index];
        if (!node || !fits(node, spot)) continue;
        chosen[at] = index;
        free.delete(index);
        return;
      }
    });
  };
  assign(
    (node, spot) => node.card === spot.card && (spot.card !== null || node.zone === spot.zone),
  );
  assign((node, spot) => node.zone === spot.zone);
  assign((node, spot) => node.card === null && spot.card !== null);
  assign(() => true);
  return chosen;
}
