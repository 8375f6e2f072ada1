namespace GameData.Builtin
{
    using global::System;
    using global::System.Collections;
    using global::System.Collections.Generic;
    using global::System.Diagnostics.CodeAnalysis;

    /// <summary>A map that never changes, in the order of its cell. A key is found by going through the keys.</summary>
    public readonly struct ReadOnlyMap<TKey, TValue>
        : IReadOnlyDictionary<TKey, TValue>, IEquatable<ReadOnlyMap<TKey, TValue>>, IComposite
        where TKey : notnull
    {
        internal ReadOnlyMap(ReadOnlyList<TKey> keys, ReadOnlyList<TValue> values)
        {
            Keys = keys;
            Values = values;
        }

        /// <summary>The keys, in order.</summary>
        public ReadOnlyList<TKey> Keys { get; }

        /// <summary>The values, in the order of their keys.</summary>
        public ReadOnlyList<TValue> Values { get; }

        /// <inheritdoc/>
        public int Count => Keys.Count;

        IEnumerable<TKey> IReadOnlyDictionary<TKey, TValue>.Keys => Keys;

        IEnumerable<TValue> IReadOnlyDictionary<TKey, TValue>.Values => Values;

        /// <inheritdoc/>
        public TValue this[TKey key] =>
            TryGetValue(key, out var value) ? value : throw new KeyNotFoundException($"the map has no key `{key}`");

        /// <summary>Whether two maps have the same entries in the same order.</summary>
        public static bool operator ==(ReadOnlyMap<TKey, TValue> left, ReadOnlyMap<TKey, TValue> right) =>
            left.Equals(right);

        /// <summary>Whether two maps differ.</summary>
        public static bool operator !=(ReadOnlyMap<TKey, TValue> left, ReadOnlyMap<TKey, TValue> right) =>
            !left.Equals(right);

        /// <inheritdoc/>
        public bool ContainsKey(TKey key) => Keys.Contains(key);

        /// <summary>Gives a key's value, if the map has the key.</summary>
        public bool TryGetValue(TKey key, [MaybeNullWhen(false)] out TValue value)
        {
            int at = Keys.IndexOf(key);
            value = at < 0 ? default! : Values[at];
            return at >= 0;
        }

        /// <inheritdoc/>
        public bool Equals(ReadOnlyMap<TKey, TValue> other) => Keys == other.Keys && Values == other.Values;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is ReadOnlyMap<TKey, TValue> other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(Keys, Values);

        /// <inheritdoc/>
        public override string ToString() => $"[{string.Join<KeyValuePair<TKey, TValue>>(", ", this)}]";

        /// <summary>Goes through the entries without allocating.</summary>
        public Enumerator GetEnumerator() => new(this);

        IEnumerator<KeyValuePair<TKey, TValue>> IEnumerable<KeyValuePair<TKey, TValue>>.GetEnumerator() =>
            GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        // .NET Standard's interface does not say that the value may be null, and .NET's does.
        bool IReadOnlyDictionary<TKey, TValue>.TryGetValue(TKey key, out TValue value) => TryGetValue(key, out value!);

        object?[] IComposite.Parts() => new object?[] { Keys, Values };

        /// <summary>A position in a map.</summary>
        public struct Enumerator : IEnumerator<KeyValuePair<TKey, TValue>>
        {
            private readonly ReadOnlyMap<TKey, TValue> _map;
            private int _at;

            internal Enumerator(ReadOnlyMap<TKey, TValue> map)
            {
                _map = map;
                _at = -1;
            }

            /// <inheritdoc/>
            public KeyValuePair<TKey, TValue> Current => new(_map.Keys[_at], _map.Values[_at]);

            object IEnumerator.Current => Current;

            /// <inheritdoc/>
            public bool MoveNext() => ++_at < _map.Count;

            /// <inheritdoc/>
            public void Reset() => _at = -1;

            /// <inheritdoc/>
            public void Dispose()
            {
            }
        }
    }
}
