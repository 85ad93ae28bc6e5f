import type { Product } from "../api/protocol";

/** Those that keep memories where Mempane cannot reach them. */
const NAMES: Record<Product, string> = {
  chatgpt: "ChatGPT",
  claude: "claude.ai",
  gemini: "Gemini",
  copilot: "Copilot",
};

export const PRODUCTS = Object.keys(NAMES) as Product[];

export const productName = (product: Product) => NAMES[product] ?? product;
