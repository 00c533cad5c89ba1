import { useComputedColorScheme, useMantineTheme } from "@mantine/core";
import {
  ArcElement,
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  Filler,
  LinearScale,
  LineController,
  LineElement,
  PieController,
  PointElement,
  ScatterController,
  Tooltip,
} from "chart.js";
import { type ReactNode, useEffect, useRef } from "react";

import { chartConfig } from "./chart-config";
import classes from "./Chart.module.css";
import { PALETTE } from "./palette";
import type { Plot } from "./plot";

Chart.register(BarController, LineController, PieController, ScatterController);
Chart.register(
  ArcElement,
  BarElement,
  LineElement,
  PointElement,
  CategoryScale,
  LinearScale,
  Filler,
  Tooltip,
);

/** The drawing and its legend. `label` stands for it where it cannot be seen. */
export function ChartCanvas({ plot, label }: { plot: Plot; label: string }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const scheme = useComputedColorScheme("light", { getInitialValueInEffect: false });
  const { colors, white, fontFamily } = useMantineTheme();

  useEffect(() => {
    const look =
      scheme === "light"
        ? { scheme, text: colors.gray[7], lines: colors.gray[2], background: white }
        : { scheme, text: colors.dark[2], lines: colors.dark[5], background: colors.dark[7] };
    Object.assign(Chart.defaults.font, { family: fontFamily, size: 11 });
    const chart = new Chart(canvas.current!, chartConfig(plot, look));
    return () => chart.destroy();
  }, [plot, scheme, colors, white, fontFamily]);

  const names = plot.kind === "pie" ? plot.categories : plot.series.map(({ name }) => name);
  return (
    <>
      {(names.length > 1 || names[0] !== plot.yName) && (
        <ul className={classes.legend} aria-label="Legend">
          {names.map((name, index) => (
            <li key={index} title={name}>
              <i style={{ background: PALETTE[scheme][index] }} />
              {name}
            </li>
          ))}
        </ul>
      )}
      <div className={classes.canvas}>
        <canvas ref={canvas} role="img" aria-label={label} />
      </div>
    </>
  );
}
