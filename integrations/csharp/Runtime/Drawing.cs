using System;
using static Swathe.Calls;
using static Swathe.Native;

namespace Swathe
{
    /// <summary>Room for stable sorts, which take time in proportion to the list.</summary>
    public sealed unsafe class Sorter : Handle<SorterHandle>
    {
        /// <summary>Makes a sorter.</summary>
        public Sorter(Kernels kernels = null)
        {
            SorterHandle* made = null;
            Own(swathe_sorter_new((kernels ?? Kernels.Detected).Raw, &made), made, kernels);
        }

        /// <summary>Sorts a list of entities, of which entity i has key i.</summary>
        public void Sort(Source<float> keys, SortOrder order, Span<uint> list)
        {
            nuint count = CountOf(keys.Length);
            fixed (float* keysAt = keys)
            fixed (uint* listAt = list)
                Check(swathe_sort_by_floats(Raw, count, keysAt, keys.Stride(count), order, listAt, (nuint)list.Length), this);
        }

        /// <summary>Sorts a list of entities by keys of 32 bits.</summary>
        public void Sort(Source<uint> keys, SortOrder order, Span<uint> list)
        {
            nuint count = CountOf(keys.Length);
            fixed (uint* keysAt = keys, listAt = list)
                Check(swathe_sort_by_keys32(Raw, count, keysAt, keys.Stride(count), order, listAt, (nuint)list.Length), this);
        }

        /// <summary>Sorts a list of entities by keys of 64 bits.</summary>
        public void Sort(Source<ulong> keys, SortOrder order, Span<uint> list)
        {
            nuint count = CountOf(keys.Length);
            fixed (ulong* keysAt = keys)
            fixed (uint* listAt = list)
                Check(swathe_sort_by_keys64(Raw, count, keysAt, keys.Stride(count), order, listAt, (nuint)list.Length), this);
        }

        private protected override void Free(SorterHandle* handle) => swathe_sorter_free(handle);
    }

    /// <summary>The draws of each view. Keep it from frame to frame.</summary>
    public sealed unsafe class DrawLists : Handle<DrawListsHandle>
    {
        internal readonly Pins Pins = new Pins();

        /// <summary>Makes draw lists whose instances take <c>instanceSize</c> bytes each, with the matrix at <c>matrixOffset</c>.</summary>
        public DrawLists(MatrixLayout layout, int instanceSize, int matrixOffset, InstanceNodes nodes = InstanceNodes.Unlisted)
        {
            DrawListsHandle* made = null;
            Own(swathe_draw_lists_new(layout, (nuint)instanceSize, (nuint)matrixOffset, nodes, &made), made);
        }

        /// <summary>Lists the draws of the view at this position, in the order to issue them.</summary>
        public Span<Draw> Draws(uint view, Span<Draw> draws)
        {
            nuint length = 0;
            fixed (Draw* drawsAt = draws)
                return Filled(swathe_draw_lists_draws(Raw, view, drawsAt, (nuint)draws.Length, &length), draws, length, this);
        }

        /// <summary>Lists the node of each instance in the buffer, by which to fill in the instances' other fields.</summary>
        public Span<ulong> Nodes(Span<ulong> nodes)
        {
            nuint length = 0;
            fixed (ulong* nodesAt = nodes)
                return Filled(swathe_draw_lists_nodes(Raw, nodesAt, (nuint)nodes.Length, &length), nodes, length, this);
        }

        private protected override void Free(DrawListsHandle* handle) => swathe_draw_lists_free(handle);
    }
}
