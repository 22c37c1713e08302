import { expect, test, vi } from "vitest";
import type { Link } from "../src/link";
import { attend } from "../src/linked/attendance";
import type { BoardCommand, LinkedScene, Scene } from "../src/protocol";
import { offer } from "./scenes";

test("a view says that it is here from when it hosts a table until it is removed", () => {
  vi.stubGlobal("addEventListener", () => undefined);
  const [tell, onScene, view] = [vi.fn(), vi.fn(), new AbortController()];
  const link = { scene: offer, tell, listener: { onScene } } as unknown as Link<
    Scene,
    BoardCommand
  >;
  attend(link, view.signal);
  expect(tell).not.toHaveBeenCalled();
  link.scene = { ...offer, linked: { host: {} } as LinkedScene };
  link.listener?.onScene();
  view.abort();
  expect(tell.mock.calls).toEqual([["here"], ["gone"]]);
  expect(onScene).toHaveBeenCalledOnce();
  vi.unstubAllGlobals();
});
