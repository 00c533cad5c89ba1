export type Scheme = "light" | "dark";

// prettier-ignore
/** One for each series. Neighbours differ in lightness as well as in hue. */
export const PALETTE: Record<Scheme, string[]> = {
  light: ["#1f8aa0", "#d98a2b", "#6b63b5", "#5ba35f", "#c4566b", "#3d5f9e", "#a8962c", "#b06fb0", "#8a6248", "#7b8694"],
  dark: ["#4fb6ca", "#e8a957", "#9a93dd", "#7fc283", "#e08394", "#6f95d9", "#cdbf62", "#d09ad0", "#b89078", "#9aa5b2"],
};
