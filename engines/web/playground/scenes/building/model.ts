import { Group, LoadingManager, type Mesh, type Object3D } from "three";

/** Reads GLB files, or glTF files that hold all their data. The loaders are downloaded at the first call. */
export async function readModels(files: File[]): Promise<Object3D> {
  const [{ GLTFLoader }, { DRACOLoader }, { MeshoptDecoder }] = await Promise.all([
    import("three/addons/loaders/GLTFLoader.js"),
    import("three/addons/loaders/DRACOLoader.js"),
    import("three/addons/libs/meshopt_decoder.module.js"),
  ]);
  // A file may name any address, and nothing is fetched for it.
  const manager = new LoadingManager().setURLModifier((url) => (/^(data|blob):/.test(url) ? url : "data:,"));
  const draco = new DRACOLoader();
  const loader = new GLTFLoader(manager).setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder);
  const model = new Group();
  try {
    for (const file of files) {
      const { scene } = await loader.parseAsync(await file.arrayBuffer(), "").catch((error: Error) => {
        throw new Error(`${file.name} cannot be shown, and may be cut short or need other files: ${error.message}`);
      });
      model.add(scene);
    }
  } finally {
    draco.dispose();
  }
  // With no surroundings to reflect, metal is drawn black, and a part with no material is all metal.
  model.traverse((part) => {
    for (const material of [(part as Mesh).material ?? []].flat()) Object.assign(material, { metalness: 0 });
  });
  return model;
}

export function free(model: Object3D): void {
  model.removeFromParent().traverse((part) => (part as Mesh).geometry?.dispose());
}
