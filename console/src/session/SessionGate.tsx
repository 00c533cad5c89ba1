import { Modal, Notification, Text } from "@mantine/core";
import { useQuery, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useEffect, useRef, useState } from "react";

import { doubts } from "@/api/client";
import { Loaded } from "@/components/Loaded";

import { MeContext } from "./context";
import { fetchMe, ME_KEY } from "./sign-in";
import { SignInForm } from "./SignInForm";
import { SignInPage } from "./SignInPage";

/**
 * Shows its children once someone has signed in. If the sign-in then ends or the server goes, they stay
 * as they are, with all that was typed, and carry on afterwards.
 */
export function SessionGate({
  linkProblem,
  children,
}: {
  linkProblem?: Error;
  children: ReactNode;
}): ReactNode {
  const cache = useQueryClient();
  const current = useQuery({
    queryKey: ME_KEY,
    queryFn: fetchMe,
    refetchInterval: ({ state }) => state.status === "error" && 2000,
  });
  const [me, setMe] = useState(current.data);
  const isAnother = me != null && current.data != null && current.data.name !== me.name;
  if (current.data && current.data !== me && !isAnother) setMe(current.data);

  useEffect(() => {
    if (isAnother) location.reload();
  }, [isAnother]);

  const { refetch } = current;
  useEffect(() => {
    const check = (): void => void refetch({ cancelRefetch: false });
    doubts.addEventListener("doubt", check);
    return () => doubts.removeEventListener("doubt", check);
  }, [refetch]);

  const isCut = current.isError || current.data === null;
  const wasCut = useRef(false);
  useEffect(() => {
    if (wasCut.current && !isCut) void cache.invalidateQueries();
    wasCut.current = isCut;
  }, [isCut, cache]);

  if (!me) return <Loaded query={current}>{() => <SignInPage problem={linkProblem} />}</Loaded>;
  if (isAnother) return null;
  return (
    <MeContext value={me}>
      {children}
      <Modal
        opened={current.data === null}
        onClose={() => undefined}
        withCloseButton={false}
        title="Your sign-in has ended"
        size="sm"
        zIndex={1000}
        overlayProps={{ blur: 8 }}
      >
        <Text mb="sm">Sign in again to go on. What you have typed is kept.</Text>
        <SignInForm name={me.name} />
      </Modal>
      {current.isError && (
        <Notification
          className="tarn-outage"
          color="yellow"
          loading
          withBorder
          withCloseButton={false}
          title={current.error.message}
        >
          Trying again. What you have typed is kept.
        </Notification>
      )}
    </MeContext>
  );
}
