// Scenes that Python really sends, made afresh for each run by set-up.ts.

import { inject } from "vitest";
import type { Preferences, ReplayData, Scene } from "../src/protocol";

type Played = "offer" | "justTaken" | "answered" | "twoLayouts" | "defending" | "knocked";
type Boards = Record<Played | "matchOver" | "studied" | "entering" | "filing", Scene>;

declare module "vitest" {
  export interface ProvidedContext {
    samples: Boards & { replayed: ReplayData; preferences: Preferences };
  }
}

const samples = inject("samples");
export const { offer, justTaken, answered, twoLayouts, defending, knocked, matchOver } = samples;
export const { studied, entering, filing, replayed, preferences } = samples;
