namespace GameData.Builtin
{
    using global::System;

    // Columns of enums, options, collections and unions.
    internal abstract partial class PackReader
    {
        public Column<T?> Nullables<T>(Column<T> column)
            where T : struct => count =>
        {
            return Array.ConvertAll(Options(column, count), list => list.Count == 0 ? (T?)null : list[0]);
        };

        public Column<T?> Optionals<T>(Column<T> column)
            where T : class => count =>
        {
            return Array.ConvertAll(Options(column, count), list => list.Count == 0 ? null : list[0]);
        };

        public Column<ReadOnlyList<T>> Lists<T>(Column<T> column) => count =>
        {
            Runs runs = NextRuns(count);
            return runs.Split(column(Limited(runs.Total)));
        };

        public Column<ReadOnlyList<T>> Arrays<T>(Column<T> column, int length) => count =>
        {
            T[] elements = column(Limited((long)count * length));
            return Create(count, at => new ReadOnlyList<T>(elements, at * length, length));
        };

        public Column<ReadOnlyList<T>> Flags<T>(Column<T> column) => count =>
        {
            Runs runs = NextRuns(count);
            int start = _at;
            T[] flags = column(Limited(runs.Total));
            // Their order is that of their positions, which a variant's number does not tell.
            _at = start;
            Require(Array.TrueForAll(runs.Split(UInts(flags.Length)), IsRising), Fault.Flags);
            return runs.Split(flags);
        };

        public Column<ReadOnlyMap<TKey, TValue>> Maps<TKey, TValue>(Column<TKey> keyColumn, Column<TValue> valueColumn)
            where TKey : notnull => count =>
        {
            Runs runs = NextRuns(count);
            int total = Limited(runs.Total);
            ReadOnlyList<TKey>[] keys = runs.Split(keyColumn(total));
            ReadOnlyList<TValue>[] values = runs.Split(valueColumn(total));
            return Create(count, at => new ReadOnlyMap<TKey, TValue>(keys[at], values[at]));
        };

        protected T[] Enums<T>(int count, ReadOnlyList<T> variants) =>
            Array.ConvertAll(Positions(count, variants.Count, Fault.Variant), position => variants[position]);

        protected T[] Unions<T>(int count, params Column<T>[] variants)
        {
            int[] positions = Positions(count, variants.Length, Fault.Variant);
            var uses = new int[variants.Length];
            foreach (int position in positions)
            {
                uses[position]++;
            }
            T[][] values = Create(variants.Length, position => variants[position](uses[position]));
            var taken = new int[variants.Length];
            return Array.ConvertAll(positions, position => values[position][taken[position]++]);
        }

        private ReadOnlyList<T>[] Options<T>(Column<T> column, int count)
        {
            ReadOnlyList<T>[] lists = Lists(column)(count);
            Require(Array.TrueForAll(lists, list => list.Count <= 1), Fault.Option);
            return lists;
        }

        /// <summary>Reads positions among <paramref name="limit"/> things.</summary>
        private int[] Positions(int count, int limit, string fault)
        {
            int[] positions = Ints(count);
            foreach (int position in positions)
            {
                Require(position >= 0 && position < limit, fault);
            }
            return positions;
        }

        private Runs NextRuns(int count)
        {
            uint[] ends = UInts(count);
            for (int at = 1; at < count; at++)
            {
                Require(ends[at - 1] <= ends[at], Fault.Bounds);
            }
            return new Runs(ends);
        }

        private static bool IsRising(ReadOnlyList<uint> numbers)
        {
            for (int at = 1; at < numbers.Count; at++)
            {
                if (numbers[at - 1] >= numbers[at])
                {
                    return false;
                }
            }
            return true;
        }

        /// <summary>Where texts or lists lie, end to end. The total must be checked before the rest is used.</summary>
        private readonly struct Runs
        {
            private readonly uint[] _ends;

            public Runs(uint[] ends) => _ends = ends;

            public uint Total => _ends.Length == 0 ? 0 : _ends[_ends.Length - 1];

            public int Start(int at) => at == 0 ? 0 : (int)_ends[at - 1];

            public int Length(int at) => (int)_ends[at] - Start(at);

            public ReadOnlyList<T>[] Split<T>(T[] elements)
            {
                var lists = new ReadOnlyList<T>[_ends.Length];
                for (int at = 0; at < lists.Length; at++)
                {
                    lists[at] = new ReadOnlyList<T>(elements, Start(at), Length(at));
                }
                return lists;
            }
        }
    }
}
