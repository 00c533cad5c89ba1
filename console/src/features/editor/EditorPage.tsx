import { Button, Title } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { FileQuestion, Plus } from "lucide-react";
import { type ReactNode, useEffect, useMemo } from "react";
import { type Location, useLocation, useNavigate, useNavigation, useParams } from "react-router";

import { Empty } from "@/components/Empty";
import { ErrorAlert } from "@/components/ErrorAlert";
import { IconButton } from "@/components/IconButton";
import { Loading } from "@/components/Loaded";
import { CatalogTree } from "@/features/explorer/CatalogTree";
import type { NewWorksheet } from "@/lib/links";

import { DeskView } from "./DeskView";
import classes from "./Editor.module.css";
import { useActions } from "./sheets/actions";
import type { Sheet } from "./sheets/sheet";
import { WorksheetList } from "./sheets/WorksheetList";
import { sheetLink } from "./sheets/worksheets";
import { Split } from "./Split";
import { useStore } from "./store";
import { useWorkspace } from "./use-workspace";

/** What a link brings, or that the sheet is only the one that was shown last. */
type Arrival = { worksheet?: NewWorksheet; isResumed?: boolean } | null;

/** The sheet that the address stands for. The address then follows it, also when it gets its id. */
function useShownSheet(): Sheet {
  const workspace = useWorkspace();
  const navigate = useNavigate();
  const { worksheet: key } = useParams();
  const location = useLocation() as Location<Arrival>;
  const given = key ? undefined : location.state?.worksheet;
  // Depends on the location, since /sql may stand for another sheet each time that it is opened.
  const sheet = useMemo(() => {
    const wanted = location.state?.worksheet && !key ? undefined : (key ?? workspace.drafts.last);
    return wanted ? workspace.open(wanted) : workspace.start(given && { ...given, sql: "" });
  }, [workspace, key, given, location]);
  useEffect(() => given && sheet.edit({ sql: given.sql }), [sheet, given]);

  const address = useStore(sheet, () => sheet.id ?? sheet.key);
  const isMissing = useStore(sheet, ({ hasContent, trouble }) => !hasContent && trouble?.kind === "gone");
  const isResumed = !key || location.state?.isResumed;
  const isLeaving = useNavigation().state !== "idle";
  useEffect(() => {
    if (isLeaving) return;
    if (isMissing) {
      workspace.close(sheet);
      if (isResumed) void navigate("/sql", { replace: true });
      return;
    }
    workspace.visit(sheet);
    if (key !== address) void navigate(sheetLink(address), { replace: true, state: { isResumed } });
  }, [workspace, sheet, key, address, isMissing, isResumed, isLeaving, navigate]);

  // As a query, it is asked again when the window gets the focus, or the server or the sign-in is back.
  useQuery({ queryKey: ["sheet", sheet.key], queryFn: () => sheet.refresh().then(() => null), gcTime: 0 });
  return sheet;
}

function Unread({ sheet }: { sheet: Sheet }): ReactNode {
  const actions = useActions();
  const trouble = useStore(sheet, (state) => state.trouble);
  if (trouble?.kind === "gone") {
    const start = <Button onClick={() => actions.start()}>Start a worksheet</Button>;
    return (
      <Empty icon={FileQuestion} title="There is no such worksheet" action={start}>
        It was deleted, or is not shared with you.
      </Empty>
    );
  }
  if (trouble?.kind !== "failed") return <Loading />;
  return (
    <ErrorAlert error={trouble.error} m="sm" flex="none">
      <Button variant="default" size="compact-sm" mt="xs" onClick={() => void sheet.refresh()}>
        Try again
      </Button>
    </ErrorAlert>
  );
}

function Editor(): ReactNode {
  const workspace = useWorkspace();
  const actions = useActions();
  const sheet = useShownSheet();
  const hasContent = useStore(sheet, (state) => state.hasContent);
  const desk = useMemo(
    () => (hasContent ? workspace.deskOf(sheet) : undefined),
    [workspace, sheet, hasContent],
  );
  return (
    <Split
      id="tarn-side"
      label="Resize the side panel"
      orientation="horizontal"
      defaultSize={250}
      minSize={170}
      maxSize="50%"
      groupResizeBehavior="preserve-pixel-size"
    >
      <>
        <div className={classes.sideBar}>
          <Title order={1} fz={15}>
            SQL editor
          </Title>
          <IconButton icon={Plus} label="New worksheet" onClick={() => actions.start()} />
        </div>
        <Split
          id="tarn-explorer"
          label="Resize the database explorer"
          orientation="vertical"
          defaultSize="40%"
          minSize={80}
        >
          <WorksheetList shown={sheet.id ?? sheet.key} />
          <section className={classes.explorer} aria-label="Database explorer">
            <CatalogTree onInsert={(parts) => desk?.insertName(parts)} />
          </section>
        </Split>
      </>
      {desk ? <DeskView key={sheet.key} desk={desk} /> : <Unread sheet={sheet} />}
    </Split>
  );
}

export default function EditorPage(): ReactNode {
  return useStore(useWorkspace(), (state) => state.isReady) ? <Editor /> : <Loading />;
}
