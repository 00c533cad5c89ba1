import { Button, Modal, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useNavigate } from "react-router";

import { useMe } from "@/session/context";

import { mayPass } from "../contact";
import type { Desk } from "../desk";
import { useStore } from "../store";
import { useWorkspace } from "../use-workspace";
import { Comparison } from "./Comparison";
import type { Sheet } from "./sheet";
import classes from "./Sheets.module.css";
import { sheetLink, type Worksheet } from "./worksheets";

function Banner({ text, children }: { text: string; children?: ReactNode }): ReactNode {
  return (
    <div className={classes.banner} role="alert">
      <TriangleAlert className={classes.warning} />
      <Text flex={1} className="tarn-wrap">
        {text}
      </Text>
      {children}
    </div>
  );
}

/** Gives the function that goes on in a new worksheet with the sheet's text. */
function useCopy(sheet: Sheet): () => void {
  const workspace = useWorkspace();
  const navigate = useNavigate();
  return () => void navigate(sheetLink(workspace.copy(sheet.state.content).key));
}

function Conflict({ desk, theirs, risk }: { desk: Desk; theirs: Worksheet; risk: string }): ReactNode {
  const { sheet } = desk;
  const [isOpen, { open, close }] = useDisclosure();
  const copy = useCopy(sheet);
  const who =
    theirs.updatedBy === useMe().name
      ? "You saved another text elsewhere"
      : `${theirs.updatedBy} saved another text`;
  const ending = (end: () => void) => (): void => {
    end();
    desk.focus();
  };
  return (
    <>
      <Banner text={`${who} while you were editing. Yours is not saved until you choose.${risk}`}>
        <Button variant="default" size="xs" onClick={open}>
          Compare and choose
        </Button>
      </Banner>
      <Modal opened={isOpen} onClose={close} title="This worksheet has two texts" size={1100}>
        <Comparison
          mine={sheet.state.content.sql}
          theirs={theirs}
          onKeepMine={ending(() => sheet.keepMine(theirs))}
          onTakeTheirs={ending(() => sheet.takeTheirs(theirs))}
          onCopy={() => {
            copy();
            sheet.takeTheirs(theirs);
          }}
        />
      </Modal>
    </>
  );
}

function Gone({ sheet, risk }: { sheet: Sheet; risk: string }): ReactNode {
  const workspace = useWorkspace();
  const navigate = useNavigate();
  const copy = useCopy(sheet);
  const closing = (leave: () => void) => (): void => {
    leave();
    workspace.close(sheet);
  };
  return (
    <Banner
      text={`This worksheet was deleted, or is no longer shared with you. Its text is still here.${risk}`}
    >
      <Button variant="default" size="xs" onClick={closing(copy)}>
        Save a copy
      </Button>
      <Button variant="default" size="xs" onClick={closing(() => void navigate("/sql", { replace: true }))}>
        Discard
      </Button>
    </Banner>
  );
}

/** What keeps a sheet from being saved, if the person must know or choose. */
export function TroubleBanner({ desk }: { desk: Desk }): ReactNode {
  const { sheet } = desk;
  const { trouble, isUnsaved, isKept } = useStore(sheet, (state) => state);
  const risk = isKept ? "" : " The browser has no room to keep your text, so leave this tab open.";
  if (trouble?.kind === "conflict") return <Conflict desk={desk} theirs={trouble.theirs} risk={risk} />;
  if (trouble?.kind === "gone") return <Gone sheet={sheet} risk={risk} />;
  if (!trouble || !isUnsaved || (isKept && mayPass(trouble.error))) return null;
  return (
    <Banner text={`Not saved. ${trouble.error.message}${risk}`}>
      <Button variant="default" size="xs" onClick={() => void sheet.sync()}>
        Try again
      </Button>
    </Banner>
  );
}
