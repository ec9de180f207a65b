// The types of `qirkat/board`: those of the element, with its events and its tag.

import type { BoardEvents, QirkatBoard } from "../dist/types/dist/board/board.js";

export * from "../dist/types/dist/board/board.js";

declare module "../dist/types/dist/board/board.js" {
  interface QirkatBoard {
    addEventListener<Name extends keyof BoardEvents>(
      name: Name,
      listener: (event: CustomEvent<BoardEvents[Name]>) => unknown,
      options?: boolean | AddEventListenerOptions,
    ): void;
    addEventListener<Name extends keyof HTMLElementEventMap>(
      name: Name,
      listener: (event: HTMLElementEventMap[Name]) => unknown,
      options?: boolean | AddEventListenerOptions,
    ): void;
    addEventListener(...any: Parameters<HTMLElement["addEventListener"]>): void;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "qirkat-board": QirkatBoard;
  }
}
