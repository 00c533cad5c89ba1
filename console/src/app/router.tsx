import type { ComponentType } from "react";
import { createHashRouter, type DataRouter, type RouteObject } from "react-router";

import { Loading } from "@/components/Loaded";
import { NotFound } from "@/components/NotFound";
import { HomePage } from "@/features/home/HomePage";

import { AdminsOnly, Crash } from "./Fallbacks";
import { Shell } from "./Shell";

/** A part of the console that is loaded when it is first opened. */
function part(path: string, load: () => Promise<{ default: ComponentType }>): RouteObject {
  return { path, lazy: async () => ({ Component: (await load()).default }) };
}

/** Paths stand after a #, so that the server has one page to serve, and every other path is the API's. */
export function createRouter(): DataRouter {
  const pages: RouteObject[] = [
    { index: true, Component: HomePage },
    part("sql/:worksheet?", () => import("@/features/editor/EditorPage")),
    part("data", () => import("@/features/explorer/ExplorerPage")),
    part("history/:query?", () => import("@/features/history/HistoryPage")),
    part("connect", () => import("@/features/connect/ConnectPage")),
    part("members", () => import("@/features/admin/MembersPage")),
    part("account", () => import("@/features/account/AccountPage")),
    { Component: AdminsOnly, children: [part("admin/*", () => import("@/features/admin/AdminPortal"))] },
    { path: "*", Component: NotFound },
  ];
  return createHashRouter([
    { Component: Shell, HydrateFallback: Loading, children: [{ ErrorBoundary: Crash, children: pages }] },
  ]);
}
