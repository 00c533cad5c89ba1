import { createTheme, type CSSVariablesResolver } from "@mantine/core";

export const theme = createTheme({
  fontFamily: "'Inter Variable', system-ui, sans-serif",
  fontFamilyMonospace: "'JetBrains Mono Variable', ui-monospace, monospace",
  fontSizes: { xs: "12px", sm: "13px", md: "13px", lg: "15px", xl: "18px" },
  headings: {
    fontWeight: "600",
    sizes: { h1: { fontSize: "20px" }, h2: { fontSize: "14px" }, h3: { fontSize: "13px" } },
  },
  defaultRadius: 6,
  cursorType: "pointer",
  respectReducedMotion: true,
  primaryColor: "lake",
  // Dark enough, in each colour, for white text on it.
  primaryShade: { light: 8, dark: 8 },
  // prettier-ignore
  colors: {
    lake: ["#eef8fa", "#dcf0f4", "#b5e1ea", "#8ad0de", "#5fbfd1", "#39a9bf", "#1f93aa", "#137f94", "#0d6f82", "#0a5565"],
    gray: ["#f7f8fa", "#eff1f4", "#e6e9ed", "#dde1e6", "#c9cfd7", "#a3acb8", "#7b8694", "#5a6573", "#414a56", "#1f2630"],
    dark: ["#dde2e8", "#bcc4ce", "#9aa5b2", "#6f7a88", "#333b46", "#29303a", "#20262e", "#171b21", "#12161b", "#0d1014"],
    red: ["#fdf2f2", "#fce4e4", "#f9c6c6", "#f5a3a3", "#f08585", "#e86060", "#dc4444", "#cf3434", "#bd2828", "#962020"],
    green: ["#f0faf3", "#dcf3e3", "#b6e5c4", "#8ad4a1", "#62c282", "#3fab64", "#2b9450", "#218244", "#1b733b", "#15582e"],
    yellow: ["#fefaec", "#fcf0cd", "#f8df9b", "#f2cb68", "#e9b63f", "#d69e22", "#b98413", "#9c6d0c", "#855b08", "#684706"],
  },
  components: {
    ActionIcon: { defaultProps: { variant: "subtle", color: "gray" } },
    Alert: { defaultProps: { p: "sm" } },
    Badge: {
      defaultProps: { variant: "light", color: "gray", radius: "sm", tt: "none", fw: 500, fz: "xs", px: 6 },
    },
    Button: { defaultProps: { fw: 500 } },
    Drawer: { defaultProps: { position: "right", closeButtonProps: { "aria-label": "Close" } } },
    Menu: { defaultProps: { shadow: "md", withInitialFocusPlaceholder: false } },
    Modal: { defaultProps: { closeButtonProps: { "aria-label": "Close" } } },
    Notification: { defaultProps: { withBorder: true, closeButtonProps: { "aria-label": "Close" } } },
    Select: { defaultProps: { allowDeselect: false, checkIconPosition: "right" } },
    Table: { defaultProps: { horizontalSpacing: "sm", verticalSpacing: 7 } },
    Tooltip: {
      defaultProps: { openDelay: 400, fz: "xs", events: { hover: true, focus: true, touch: false } },
    },
  },
});

/** Besides Mantine's variables, pages use `--tarn-border`, and `--tarn-surface` for bars and panels. */
export const themeVariables: CSSVariablesResolver = ({ colors: { gray, dark, red } }) => ({
  variables: { "--tarn-bar-height": "48px" },
  light: {
    "--mantine-color-text": gray[9],
    "--mantine-color-dimmed": gray[7],
    "--mantine-color-placeholder": "#6a7584",
    "--mantine-color-error": red[8],
    "--tarn-border": gray[3],
    "--tarn-surface": gray[0],
  },
  dark: {
    "--mantine-color-placeholder": "#8994a2",
    "--mantine-color-error": red[4],
    "--mantine-color-gray-light": dark[5],
    "--mantine-color-gray-light-hover": dark[4],
    "--tarn-border": dark[4],
    "--tarn-surface": dark[8],
  },
});
