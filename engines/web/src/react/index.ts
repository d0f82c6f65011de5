import { useStore } from "@react-three/fiber";
import { useEffect, useRef } from "react";
import { init } from "../index.js";
import { Forgiver, type PickwiseProps } from "./forgiver.js";

export type { PickwiseProps };

/**
 * Inside a react-three-fiber `<Canvas>`, makes the handlers of its objects forgiving.
 *
 * Events are exact, as they are without it, until pickwise has loaded.
 */
export function Pickwise(props: PickwiseProps): null {
  const store = useStore();
  const latest = useRef(props);
  useEffect(() => {
    latest.current = props;
  });
  useEffect(() => {
    let [forgiver, isMounted] = [null as Forgiver | null, true];
    init().then(() => {
      if (!isMounted) return;
      const made = new Forgiver(store, () => latest.current);
      forgiver = made;
      made.ready().then(() => isMounted && latest.current.onReady?.());
    });
    return () => {
      isMounted = false;
      forgiver?.dispose();
    };
  }, [store]);
  return null;
}
