// All the sheets, which the browser keeps. Each has a key of its own, so tabs on different puzzles never write over
// each other. Where storage is refused or full, sheets last as long as the tab.

import { Sheet } from "./sheet";

const PREFIX = "bulbs/sheet/";
/** Of the sheets that were only looked at, this many are kept. One with work on it goes only when its user says so. */
const MOST_UNTOUCHED = 12;

export class Shelf {
  /** Called once, when a sheet first cannot be saved. */
  onRefusal: () => void = () => {};
  /** Called when another tab has saved a sheet. */
  onNews: (sheet: Sheet) => void = () => {};
  #sheets = new Map<string, Sheet>();
  hasRefused = false;

  constructor() {
    this.#readAll();
    addEventListener("storage", ({ key, newValue }) => this.#read(key, newValue));
    // A page that comes back from the browser's cache has missed those events.
    addEventListener("pageshow", ({ persisted }) => persisted && this.#readAll());
  }

  /** The latest first. */
  get sheets(): Sheet[] {
    return [...this.#sheets.values()].sort((a, b) => b.used - a.used);
  }

  save(sheet: Sheet): void {
    const isNew = !this.#sheets.has(sheet.id);
    sheet.used = Math.max(Date.now(), sheet.used + 1);
    this.#sheets.set(sheet.id, sheet);
    if (isNew) {
      const untouched = this.sheets.filter((other) => !other.hasWork);
      for (const old of untouched.slice(MOST_UNTOUCHED)) this.forget(old);
    }
    this.#write((storage) => storage.setItem(PREFIX + sheet.id, sheet.toJson()));
  }

  find(id: string | undefined): Sheet | undefined {
    return this.#sheets.get(id ?? "");
  }

  has(sheet: Sheet): boolean {
    return this.#sheets.has(sheet.id);
  }

  forget(sheet: Sheet): void {
    this.#sheets.delete(sheet.id);
    this.#write((storage) => storage.removeItem(PREFIX + sheet.id));
  }

  #write(write: (storage: Storage) => void): void {
    try {
      write(localStorage);
    } catch {
      if (!this.hasRefused) this.onRefusal();
      this.hasRefused = true;
    }
  }

  #readAll(): void {
    try {
      for (const key of Object.keys(localStorage)) this.#read(key, localStorage.getItem(key));
    } catch {
      // The first save will say so.
    }
  }

  #read(key: string | null, json: string | null): void {
    if (!key?.startsWith(PREFIX)) return;
    const id = key.slice(PREFIX.length);
    if (json === null) return void this.#sheets.delete(id);
    const sheet = Sheet.fromJson(json, id);
    // What this tab could not save is newer than what is stored.
    if (!sheet || sheet.used < (this.find(id)?.used ?? 0)) return;
    this.#sheets.set(id, sheet);
    this.onNews(sheet);
  }
}
