import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { stayInTouch, type JupyterModel } from "../src/jupyter";
import { Link, PATIENCE_MS, type Model } from "../src/link";
import type { Scene } from "../src/protocol";
import { offer } from "./scenes";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function connected(jupyter?: Partial<JupyterModel>) {
  const handlers = new Map<string, (message?: unknown) => void>();
  const send = vi.fn<(message: { sender: string }) => void>();
  const model = {
    get: () => JSON.stringify(offer),
    on: (name: string, handler: () => void) => handlers.set(name, handler),
    off: (name: string) => handlers.delete(name),
    send,
    set: () => jupyter,
    widget_manager: jupyter && { comm_target_name: "jupyter.widget" },
  };
  const listener = { onScene: vi.fn(), onChange: vi.fn(), onRefusal: vi.fn() };
  const lifetime = new AbortController();
  const link = new Link<Scene, object>(model as unknown as Model, lifetime.signal);
  link.listener = listener;
  return { model: model as unknown as Model, link, handlers, send, listener, lifetime };
}

test("a command carries its scene's revision, and silence is noticed", () => {
  const { link, send, handlers } = connected();
  link.send({ action: "undo" });
  expect(send.mock.lastCall?.[0]).toMatchObject({ action: "undo", revision: offer.revision });
  vi.advanceTimersByTime(PATIENCE_MS);
  expect(link.state).toBe("slow");
  handlers.get("change:_scene")?.();
  expect(link.state).toBe("ready");
});

test("a refusal reaches only the view that asked", () => {
  const { link, send, handlers, listener } = connected();
  link.send({ action: "undo" });
  handlers.get("msg:custom")?.({ sender: "another view", refusal: "Not yours." });
  handlers.get("msg:custom")?.({ sender: send.mock.lastCall?.[0].sender, refusal: "Yours." });
  expect(listener.onRefusal.mock.calls).toEqual([["Yours."]]);
});

test("a send that throws means that the kernel is gone", () => {
  const { link, send } = connected();
  send.mockImplementation(() => {
    throw new Error("Cannot send");
  });
  link.send({ action: "undo" });
  expect(link.state).toBe("dead");
});

test("a view that goes leaves no handler and no timer", () => {
  const { link, handlers, lifetime } = connected();
  link.send({ action: "undo" });
  lifetime.abort();
  expect([handlers.size, vi.getTimerCount()]).toEqual([0, 0]);
});

test("a view knows from the start that its kernel has gone, or that it never had one", () => {
  const comm = { on_msg: vi.fn() };
  expect(connected({ comm, comm_live: true }).link.state).toBe("ready");
  expect(connected({ comm, comm_live: false }).link.state).toBe("dead");
  const { link } = connected({ comm_live: false });
  link.send({ action: "undo" });
  vi.advanceTimersByTime(PATIENCE_MS);
  expect(link.state).toBe("saved");
});

test.each([true, false])("a model hears and catches up (timed out: %s)", async (timedOut) => {
  const heard: object[] = [];
  class WidgetModel {
    comm_live = true;
    handler = this._handle_comm_msg.bind(this);
    comm = { on_msg: (handler: WidgetModel["handler"]) => (this.handler = handler) };
    _handle_comm_msg(message: object): Promise<void> {
      heard.push(message);
      return Promise.resolve();
    }
  }
  class AnywidgetModel extends WidgetModel {
    override _handle_comm_msg(message: object): Promise<void> {
      return timedOut ? Promise.reject(new Error("Too late")) : super._handle_comm_msg(message);
    }
  }
  const jupyter = new AnywidgetModel();
  const { model, send } = connected(jupyter);
  await stayInTouch(model);
  await jupyter.handler({ news: true });
  expect(heard.at(-1)).toEqual({ news: true });
  expect(send.mock.calls).toEqual([[{ request: "catch up" }]]);
});
