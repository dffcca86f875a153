import { ArrowDown, ArrowUp, Trash2 } from "lucide-preact";

import { IconButton } from "./fields.tsx";

/** Reorders or removes the item at `index` of a list. The keyboard focus follows a moved item. */
export function ItemButtons(props: {
  label: string;
  index: number;
  itemCount: number;
  onMove(offset: number): void;
  onRemove(): void;
}) {
  const { label, index, itemCount, onMove, onRemove } = props;
  function moveAndFocus(offset: number): void {
    const item = document.activeElement?.closest("li");
    const target = offset < 0 ? item?.previousElementSibling : item?.nextElementSibling;
    onMove(offset);
    target?.querySelectorAll<HTMLElement>(".item-buttons button")[offset < 0 ? 0 : 1]?.focus();
  }
  return (
    <span class="item-buttons">
      <IconButton
        icon={ArrowUp}
        label={`Move ${label} up`}
        isDisabled={index === 0}
        onClick={() => moveAndFocus(-1)}
      />
      <IconButton
        icon={ArrowDown}
        label={`Move ${label} down`}
        isDisabled={index === itemCount - 1}
        onClick={() => moveAndFocus(1)}
      />
      <IconButton icon={Trash2} label={`Remove ${label}`} onClick={onRemove} />
    </span>
  );
}
