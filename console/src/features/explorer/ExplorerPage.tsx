import { type ReactNode, useState } from "react";
import { Group, Panel, Separator } from "react-resizable-panels";
import { useNavigate, useSearchParams } from "react-router";

import { dataLink } from "@/lib/links";

import { CatalogPage, CatalogsPage, DatabasePage } from "./ContentsPages";
import classes from "./Explorer.module.css";
import { SearchResults, wordsOf } from "./SearchResults";
import { TablePage } from "./table/TablePage";
import { keyOf, type Path } from "./tree/rows";
import { Tree } from "./tree/Tree";
import tree from "./tree/Tree.module.css";
import { TreeBar } from "./TreeBar";

/** As far as the address names each part. */
function pathIn(parameters: URLSearchParams): Path {
  const parts = ["catalog", "database", "table", ""].map((part) => (part && parameters.get(part)) ?? "");
  return parts.slice(0, parts.indexOf(""));
}

function Sidebar({ selected }: { selected: Path }): ReactNode {
  const navigate = useNavigate();
  const [parameters] = useSearchParams();
  const [text, setText] = useState("");
  const onSelect = ([catalog, database, table, column]: Path): void => {
    // The tab stays from table to table, to compare them.
    const tab = table && parameters.get("tab");
    const rest = new URLSearchParams(column ? { column } : tab ? { tab } : {}).toString();
    void navigate(dataLink({ catalog, database, table }) + (rest && `&${rest}`));
  };
  return (
    <div className={tree.panel}>
      <TreeBar
        label="Search tables and columns"
        value={text}
        onChange={setText}
        h="calc(var(--tarn-bar-height) - 1px)"
      />
      <div className={classes.side}>
        <div className={tree.panel} inert={wordsOf(text).length > 0}>
          <Tree selected={selected} onSelect={onSelect} />
        </div>
        <SearchResults text={text} />
      </div>
    </div>
  );
}

function Content({ path: [catalog, database, table] }: { path: Path }): ReactNode {
  if (!catalog) return <CatalogsPage />;
  if (!database) return <CatalogPage catalog={catalog} />;
  if (!table) return <DatabasePage catalog={catalog} database={database} />;
  return <TablePage name={{ catalog, database, table }} />;
}

export default function ExplorerPage(): ReactNode {
  const path = pathIn(useSearchParams()[0]);
  return (
    <Group>
      <Panel defaultSize={280} minSize={200} maxSize="50%" groupResizeBehavior="preserve-pixel-size">
        <Sidebar selected={path} />
      </Panel>
      <Separator className={classes.divider} aria-label="Width of the tree" />
      <Panel>
        <Content key={keyOf(path)} path={path} />
      </Panel>
    </Group>
  );
}
