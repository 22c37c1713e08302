// One view's line to the kernel: commands go up with the revision that they answer.

import { NOTHING_OFFERED } from "./offered";
import type { AnyModel } from "@anywidget/types";
import { uniqueId } from "./dom";
import { jupyterModel } from "./jupyter";
import { onAbort } from "./lifetime";
import type { Delivery, GuestReview, LinkCard, Offered, Preferences } from "./protocol";

/** The scene comes as JSON text, which no host can alter on the way. */
export type Model = AnyModel<{ _scene: string; _preferences: Preferences; _options?: string }>;
export type LinkState = "ready" | "waiting" | "slow" | "dead" | "saved";

export interface LinkListener {
  onScene(): void;
  onChange(): void;
  onRefusal(reason: string): void;
  onDelivery?(delivery: Delivery): void;
  /** Only over a socket. In a notebook, the review is a study in the kernel. */
  onReview?(review: GuestReview): void;
  onCard?(card: LinkCard): void;
}

/** What the kernel sends to the one view that asked. It has one of these, beside the sender. */
interface Answer {
  sender?: string;
  refusal?: string;
  delivery?: Delivery;
  card?: LinkCard;
}

export const BANNERS: Partial<Record<LinkState, string>> = {
  slow: "The kernel has not answered. If it is busy, this will be done when it is free. If it has stopped, run the cell again.",
  dead: "The kernel has restarted or stopped, and this widget with it. Run the cell again to go on.",
};

export const PATIENCE_MS = 4000;

export class Link<Scene extends { revision: number }, Command extends object> {
  state: LinkState = "ready";
  scene: Scene;
  listener: LinkListener | undefined;
  private readonly sender = uniqueId();
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly model: Model,
    signal: AbortSignal,
  ) {
    const readScene = () => JSON.parse(model.get("_scene")) as Scene;
    this.scene = readScene();
    const jupyter = jupyterModel(model);
    if (jupyter?.comm_live === false) this.state = jupyter.comm ? "dead" : "saved";
    const handlers = {
      "change:_scene": () => {
        this.scene = readScene();
        this.settle("ready");
        this.listener?.onScene();
      },
      "change:_preferences": () => this.listener?.onChange(),
      "msg:custom": ({ sender, refusal, delivery, card }: Answer) => {
        if (sender !== this.sender) return;
        this.settle("ready");
        if (delivery) this.listener?.onDelivery?.(delivery);
        else if (card) this.listener?.onCard?.(card);
        else this.listener?.onRefusal(refusal ?? "");
      },
      // Jupyter raises this when the kernel restarts or dies.
      comm_live_update: () => {
        if (this.state !== "saved") this.settle("dead");
        this.listener?.onChange();
      },
    };
    for (const [name, handler] of Object.entries(handlers)) {
      model.on(name, handler);
      onAbort(signal, () => model.off(name, handler));
    }
    onAbort(signal, () => {
      clearTimeout(this.timer);
      this.listener = undefined;
    });
  }

  /** What is wrong with the line, if anything is. */
  get banner(): string | undefined {
    return BANNERS[this.state];
  }

  /** A study has no Options. */
  get offered(): Offered {
    const text = this.model.get("_options");
    return text ? (JSON.parse(text) as Offered) : NOTHING_OFFERED;
  }

  get preferences(): Preferences {
    return this.model.get("_preferences");
  }

  prefer(change: Partial<Preferences>): void {
    this.model.set("_preferences", { ...this.preferences, ...change });
    if (this.state !== "dead" && this.state !== "saved") this.model.save_changes();
  }

  /** Sending twice does no harm: the kernel refuses a command for a revision that has passed. */
  send(command: Command): void {
    try {
      this.model.send({ ...command, revision: this.scene.revision, sender: this.sender });
    } catch {
      this.settle("dead");
    }
    if (this.state === "ready") {
      this.state = "waiting";
      this.timer = setTimeout(() => {
        this.state = "slow";
        this.listener?.onChange();
      }, PATIENCE_MS);
    } else {
      this.listener?.onChange();
    }
  }

  /** Unlike a command, this has no answer, and does not matter to a kernel that has gone. */
  tell(request: "here" | "gone"): void {
    if (jupyterModel(this.model)?.comm_live === false) return;
    this.model.send({ request, sender: this.sender });
  }

  private settle(state: LinkState): void {
    clearTimeout(this.timer);
    this.state = state;
  }
}
