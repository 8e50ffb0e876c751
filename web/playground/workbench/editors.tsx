import { useMemo, useState } from "preact/hooks";
import type { Diagnostic, Range } from "../../client/index.ts";
import type { Links, Place } from "../inspect/inspection.ts";
import { EditorHandle } from "../ui/editor.tsx";
import { Problems } from "../ui/problems.tsx";
import { Tabs } from "../ui/tabs.tsx";

/** One of a tool's editors. */
export interface Pane {
  label: string;
  /** The name that diagnostics give its text. */
  file: string;
  /** The text is the one that was run. Positions hold for no other. */
  current: boolean;
  /** Takes away whatever lies over the editor. */
  uncover?(): void;
}

/** Ties a tool's editors to its diagnostics. A narrow screen shows one editor at a time, which is the front one. */
export function useEditors<Role extends string>(
  panes: Record<Role, Pane>,
  first: NoInfer<Role>,
  diagnostics?: Diagnostic[],
) {
  const roles = Object.keys(panes) as Role[];
  const each = <T,>(make: (role: Role) => T) =>
    Object.fromEntries(roles.map((role) => [role, make(role)])) as Record<Role, T>;
  const [front, setFront] = useState(first);
  const [handles] = useState(() => each(() => new EditorHandle()));
  const byRole = useMemo(
    () => each((role) => diagnostics?.filter(({ file }) => file === panes[role].file) ?? []),
    [diagnostics],
  );
  const roleOf = (diagnostic: Diagnostic) => roles.find((role) => byRole[role].includes(diagnostic));

  const show = (role: Role | undefined, range: Range, focus: boolean) => {
    if (!role) return;
    setFront(role);
    panes[role].uncover?.();
    requestAnimationFrame(() => handles[role].reveal(range, focus));
  };
  const fix = (diagnostic: Diagnostic) => {
    const role = roleOf(diagnostic);
    if (role && diagnostic.edits && panes[role].current) handles[role].apply(diagnostic.edits);
  };
  const holds = (role: Role, { file, line }: Place) =>
    (file ? file === panes[role].file : role === "events") && line <= (handles[role].editor?.lineCount ?? 0);
  const links: Links = {
    reaches: (place) => roles.some((role) => holds(role, place)),
    go(place) {
      const role = roles.find((role) => holds(role, place));
      const { line, column = 1 } = place;
      if (role) handles[role].editor?.spotlight(line);
      show(role, { line, column, endLine: line, endColumn: column }, true);
      return role !== undefined;
    },
    light(places) {
      for (const role of roles) {
        const { editor } = handles[role];
        // The text under the user's cursor must not scroll away.
        editor?.spotlight(places.findLast((place) => holds(role, place))?.line, undefined, !editor.focused);
      }
    },
  };
  const tabs = roles.map((id) => ({ id, label: panes[id].label }));
  return {
    front,
    show,
    links,
    /** The properties of a role's editor. */
    of: (role: Role) => ({ handle: handles[role], diagnostics: panes[role].current ? byRole[role] : undefined }),
    tabs: (
      <div class="editor-tabs">
        <Tabs label="Editors" tabs={tabs} selected={front} onSelect={setFront} />
      </div>
    ),
    problems: <Problems diagnostics={diagnostics} onShow={(d) => show(roleOf(d), d, true)} onFix={fix} />,
  };
}
