// A name, and Enter.

import { div, h, setAttributes, setShown, setText } from "../dom";
import { nameBox } from "../rule-fields";

export class NameForm {
  readonly element: HTMLElement;
  private readonly box = nameBox();
  private readonly submit = h("button", { class: "gin-button", "data-primary": true });
  private readonly refusal = h("p", { class: "gin-refused", role: "alert", hidden: true });

  constructor(onName: (name: string) => void) {
    setAttributes(this.box, { autocapitalize: "words", enterkeyhint: "go", spellcheck: "false" });
    const label = h("label", {}, div("", "Your name"), this.box);
    this.element = h("form", { class: "gin-name-form" }, label, this.refusal, this.submit);
    this.element.addEventListener("submit", (event) => {
      event.preventDefault();
      const name = this.box.value.trim();
      this.refuse(name ? "" : "Type your name first.");
      if (name) onName(name);
    });
  }

  /** Sets what the button says. */
  labelled(label: string): HTMLElement {
    setText(this.submit, label);
    return this.element;
  }

  /** Puts more fields under the name. */
  alsoAsk(fields: Node[]): void {
    if (!fields.every((field) => this.element.contains(field))) this.refusal.before(...fields);
  }

  refuse(reason: string): void {
    setText(this.refusal, reason);
    setShown(this.refusal, reason !== "");
    if (reason) this.box.focus();
  }

  clear(): void {
    this.box.value = "";
    this.refuse("");
  }
}
