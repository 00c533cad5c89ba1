import { modals } from "@mantine/modals";
import { useNavigate, useParams } from "react-router";

import { confirmAction, notifyDone, notifyError } from "@/components/feedback";

import { useWorkspace } from "../use-workspace";
import { DetailsForm } from "./DetailsForm";
import {
  type Content,
  contentOf,
  type Details,
  getWorksheet,
  putDetails,
  sheetLink,
  type Summary,
} from "./worksheets";

/** A worksheet in the list, or an open sheet. `id` is the key of one that is not stored yet. */
export type Subject = Pick<Summary, "id" | "name" | "folder" | "shared" | "owner">;

export interface Actions {
  start: (folder?: string) => void;
  rename: (subject: Subject) => void;
  renameFolder: (path: string, worksheets: Summary[]) => void;
  /** Makes it private if there is no domain. */
  share: (subject: Subject, domain?: string) => void;
  duplicate: (subject: Subject) => void;
  remove: (subject: Subject) => void;
}

export function useActions(): Actions {
  const workspace = useWorkspace();
  const navigate = useNavigate();
  const { worksheet: shownKey = "" } = useParams();

  const describe = async (id: string, details: Details): Promise<void> => {
    await (workspace.find(id)?.describe(details) ?? putDetails(id, details));
  };
  const reloading = (work: Promise<void>): Promise<void> => work.finally(() => workspace.reloadList());

  const moveAll = async (worksheets: Summary[], from: string, to: string): Promise<void> => {
    for (const { id, folder } of worksheets) {
      const below = folder.slice(from.length + 1);
      await describe(id, { folder: [to, below].filter(Boolean).join("/") });
    }
  };

  const duplicate = async ({ id }: Subject): Promise<void> => {
    const open = workspace.find(id);
    await open?.refresh();
    const content = open?.state.hasContent ? open.state.content : contentOf(await getWorksheet(id));
    await navigate(sheetLink(workspace.copy(content).key));
  };

  const remove = async ({ id, name, shared }: Subject): Promise<void> => {
    const text = `${name} will be gone${shared ? " for everyone" : ""}. This cannot be undone.`;
    if (!(await confirmAction({ title: "Delete this worksheet?", text, verb: "Delete" }))) return;
    const isShown = workspace.find(id) === workspace.find(shownKey);
    await workspace.delete(id);
    if (isShown) await navigate("/sql", { replace: true });
  };

  return {
    start: (folder = "") => {
      const shown = workspace.find(shownKey)?.state.content;
      const alike: Partial<Content> = shown
        ? { dialect: shown.dialect, catalog: shown.catalog, database: shown.database }
        : {};
      void navigate(sheetLink(workspace.start({ ...alike, folder }).key));
    },
    rename: ({ id, name, folder }) =>
      modals.open({
        title: "Rename or move",
        children: (
          <DetailsForm name={name} folder={folder} onSave={(details) => reloading(describe(id, details))} />
        ),
      }),
    renameFolder: (path, worksheets) =>
      modals.open({
        title: "Rename or move the folder",
        children: (
          <DetailsForm folder={path} onSave={({ folder }) => reloading(moveAll(worksheets, path, folder))} />
        ),
      }),
    share: ({ id }, domain) =>
      void reloading(describe(id, { shared: domain != null, domain: domain ?? "" })).then(
        () => notifyDone(domain ? `Everyone in ${domain} can now read and change it.` : "It is private now."),
        notifyError,
      ),
    duplicate: (subject) => void duplicate(subject).catch(notifyError),
    remove: (subject) => void remove(subject).catch(notifyError),
  };
}
