import { runAction } from "../actions/bindings";
import type { Product } from "../api/protocol";
import { createStore } from "../lib/store";

/** Where the next paste is taken to come from. Without a product, it is any other text. */
export const pasteOrigin = createStore<Product | undefined>("chatgpt");

export function pasteFrom(product: Product) {
  pasteOrigin.set(product);
  runAction("import.paste");
}
