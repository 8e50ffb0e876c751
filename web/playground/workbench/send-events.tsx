import { front, sendEvents } from "../frame.ts";
import { toolNames, tools } from "../tools.ts";
import { Icon } from "../ui/icon.tsx";
import { notifyFailure } from "../ui/toast.tsx";

/** Takes the events on screen to another tool. */
export function SendEvents() {
  const others = toolNames.filter((name) => name !== front.value?.name && tools[name].takesEvents);
  return (
    <span class="send">
      <Icon name="arrow" />
      {others.map((name) => {
        const label = `Send the events to ${tools[name].label}`;
        const send = () => sendEvents(name).catch(notifyFailure);
        return (
          <button key={name} type="button" class="button quiet" aria-label={label} title={label} onClick={send}>
            {tools[name].label}
          </button>
        );
      })}
    </span>
  );
}
