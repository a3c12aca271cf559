/** One of the page's five parts. */
export interface Part {
  title: string;
  node: HTMLElement;
  /** Called whenever the part is on show and the store has changed. */
  update: () => void;
}
