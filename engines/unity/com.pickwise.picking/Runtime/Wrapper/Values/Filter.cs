using System;
using Pickwise.Raw;

namespace Pickwise
{
    /// <summary>Confines a query, inside the search. Keep one and change it, and queries make no garbage.</summary>
    public sealed class Filter
    {
        internal PwFilter Raw = PwFilter.Default;

        /// <summary>Keeps what shares a layer bit with this. All bits by default.</summary>
        public uint Layers { get => Raw.Layers; set => Raw.Layers = value; }

        /// <summary>Leaves out what the occluders on these layers hide. All bits by default.</summary>
        public uint Blockers { get => Raw.Blockers ?? uint.MaxValue; set => Raw.Blockers = value; }

        /// <summary>The least distance to where the ray touches a shape, or else to its nearest part.</summary>
        public double MinRange { get => Raw.MinRange; set => Raw.MinRange = value; }

        /// <summary>The greatest such distance, which may be infinite.</summary>
        public double MaxRange { get => Raw.MaxRange; set => Raw.MaxRange = value; }

        /// <summary>Keeps centres inside this box.</summary>
        public PickBounds? Within { get => Raw.Within; set => Raw.Within = value; }

        /// <summary>The largest boost that <see cref="Adjust"/> gives. A larger one counts as this.</summary>
        public double MaxBoost { get => Raw.MaxBoost; set => Raw.MaxBoost = value; }

        /// <summary>Keeps centres on the inner side of all of these.</summary>
        public ReadOnlyMemory<PickPlane> Planes { get; set; }

        /// <summary>Section planes. What is outside any of them is not picked, and hides nothing.</summary>
        public ReadOnlyMemory<PickPlane> Clip { get; set; }

        /// <summary>Keeps a cloud's points of these classes. Null keeps all.</summary>
        public ReadOnlyMemory<byte>? Classes { get; set; }

        /// <summary>Leaves out these ids.</summary>
        public ReadOnlyMemory<ulong> Skip { get; set; }

        /// <summary>Leaves out everything of these owners.</summary>
        public ReadOnlyMemory<ulong> SkipOwners { get; set; }

        /// <summary>
        /// Your own rule: 0 vetoes a candidate, 1 leaves it alone, and another boost divides its score.
        /// </summary>
        public Func<Hit, double> Adjust { get; set; }

        /// <summary>Says whether a line is clear, in place of the scene's occluders.</summary>
        public Func<Sightline, bool> LineOfSight { get; set; }

        /// <summary>Whether the occluders count as well as <see cref="LineOfSight"/>.</summary>
        public bool WithOccluders { get => Raw.WithOccluders; set => Raw.WithOccluders = value; }

        /// <summary>The share of a cone's sight that gets along a line, in place of both of those.</summary>
        public Func<Sightline, double> Transmission { get; set; }
    }
}
