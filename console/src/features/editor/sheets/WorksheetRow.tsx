import { Loader, Menu } from "@mantine/core";
import { ChevronDown, ChevronRight, FileCode2, PencilLine, Plus, TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";

import { MoreMenu } from "../MoreMenu";
import { useActions } from "./actions";
import type { Row } from "./outline";
import classes from "./Sheets.module.css";
import { WorksheetItems } from "./WorksheetItems";
import { sheetLink } from "./worksheets";

interface WorksheetRowProps {
  row: Exclude<Row, { kind: "heading" }>;
  isShown: boolean;
  isRunning: boolean;
  /** Tab stops at one row, and the arrow keys reach the others. */
  isTabStop: boolean;
  onFocus: () => void;
  onToggle: () => void;
}

function FolderItems({ path, worksheets }: Extract<Row, { kind: "folder" }>): ReactNode {
  const actions = useActions();
  return (
    <>
      <Menu.Item leftSection={<Plus />} onClick={() => actions.start(path)}>
        New worksheet here
      </Menu.Item>
      <Menu.Item leftSection={<PencilLine />} onClick={() => actions.renameFolder(path, worksheets)}>
        Rename or move
      </Menu.Item>
    </>
  );
}

export function WorksheetRow({
  row,
  isShown,
  isRunning,
  isTabStop,
  onFocus,
  onToggle,
}: WorksheetRowProps): ReactNode {
  // A list may have thousands of rows, so only those in reach have a menu.
  const [wasHovered, setWasHovered] = useState(false);
  const name = row.kind === "worksheet" ? row.worksheet.name : row.name;
  const tabIndex = isTabStop ? 0 : -1;
  const common = {
    className: classes.opener,
    style: { paddingLeft: 8 + row.depth * 14 },
    tabIndex,
    "data-row": true,
  };
  const label = (
    <span className={classes.name} title={name}>
      {name}
    </span>
  );
  return (
    <li className={classes.row} onFocus={onFocus} onPointerEnter={() => setWasHovered(true)}>
      {row.kind === "folder" ? (
        <button {...common} aria-expanded={row.isOpen} onClick={onToggle}>
          {row.isOpen ? <ChevronDown size={14} /> : <ChevronRight size={14} />}
          {label}
        </button>
      ) : (
        <Link
          {...common}
          to={sheetLink(row.kind === "stuck" ? row.sheet : row.worksheet.id)}
          aria-current={isShown ? "page" : undefined}
        >
          {isRunning ? (
            <Loader size={14} aria-hidden />
          ) : row.kind === "stuck" ? (
            <TriangleAlert size={14} className={classes.warning} />
          ) : (
            <FileCode2 size={14} />
          )}
          {label}
          {row.kind === "worksheet" && row.showsFolder && (
            <span className={classes.folder}>{row.worksheet.folder}</span>
          )}
        </Link>
      )}
      {row.kind !== "stuck" && (isTabStop || wasHovered) && (
        <MoreMenu label={`Actions for ${name}`} className={classes.more} size={24} tabIndex={tabIndex}>
          {row.kind === "folder" ? <FolderItems {...row} /> : <WorksheetItems subject={row.worksheet} />}
        </MoreMenu>
      )}
    </li>
  );
}
