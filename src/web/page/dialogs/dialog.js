// What every dialog does.

import { typedById, html, onClick } from "../dom.js";
import { showNotice } from "../notice.js";
import { sentence } from "../format.js";

export class Dialog {
  #element;
  /** Whether it holds text that is kept nowhere else, which a stray click beside it must not lose. */
  hasUnsavedText = false;
  #problem = html("p", { class: "problem", role: "alert" });

  /**
   * @param {string} id
   * @param {string} opener The button that opens it.
   * @param {() => unknown} prepare Fills it in first.
   */
  constructor(id, opener, prepare = () => {}) {
    const element = typedById(id, HTMLDialogElement);
    this.#element = element;
    element.querySelector(".body")?.after(this.#problem);
    element.querySelector(".close")?.addEventListener("click", () => element.close());
    element.addEventListener("mousedown", ({ target }) => {
      if (target === element && !this.hasUnsavedText) element.close();
    });
    // A dialog that a key opened, or a button that has since gone, has nowhere to return the focus to.
    element.addEventListener("close", () => {
      const { activeElement } = document;
      if (activeElement === document.body || element.contains(activeElement)) control.focus({ preventScroll: true });
    });
    const control = onClick(opener, async () => {
      try {
        await prepare();
        this.hasUnsavedText = false;
        this.tell("");
        element.showModal();
      } catch (error) {
        showNotice(error);
      }
    });
  }

  /** @param {string} text */
  tell(text) {
    this.#problem.textContent = text;
  }

  get isOpen() {
    return this.#element.open;
  }

  close() {
    this.#element.close();
  }

  /** Does `work`, and if that fails says why, with all that was typed still there. @param {() => Promise<unknown>} work */
  async attempt(work) {
    this.tell("");
    await work().catch((error) => this.tell(sentence(error)));
  }
}
