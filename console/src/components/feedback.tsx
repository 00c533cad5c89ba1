import { Text } from "@mantine/core";
import { modals } from "@mantine/modals";
import { notifications } from "@mantine/notifications";

let lastDone: string | undefined;

/** It takes the place of the one before it. */
export function notifyDone(message: string): void {
  if (lastDone) notifications.hide(lastDone);
  lastDone = notifications.show({ message, role: "status" });
}

/** For a failure that has no form to stand in. It stays until it is closed. */
export function notifyError(error: Error): void {
  notifications.show({ message: error.message, color: "red", autoClose: false });
}

/** Asks before something that cannot be undone. `verb` is the button's label. */
export function confirmAction(question: { title: string; text: string; verb: string }): Promise<boolean> {
  return new Promise((resolve) => {
    modals.openConfirmModal({
      title: question.title,
      children: <Text className="tarn-wrap">{question.text}</Text>,
      labels: { confirm: question.verb, cancel: "Cancel" },
      confirmProps: { color: "red" },
      onConfirm: () => resolve(true),
      onClose: () => resolve(false),
    });
  });
}
