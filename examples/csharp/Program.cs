// Prints some weapons from the sheets in this folder: `sheetc generate --target game && dotnet run`.

using System;
using System.IO;
using System.Linq;
using GameData;

Catalog catalog = Catalog.Load(File.ReadAllBytes("Generated/catalog.bytes"));

foreach (Weapon weapon in catalog.Weapon)
{
    Console.WriteLine($"{weapon.Name} of {weapon.Material.Name} {Describe(weapon.Effect)}");
}
Console.WriteLine($"The materials cost {catalog.Weapon.Sum(weapon => weapon.Material.Price)}");

if (catalog.Material.Get(MaterialKeys.Iron) is Material iron)
{
    Console.WriteLine($"Made of iron: {string.Join(", ", iron.Weapons.Select(weapon => weapon.Name))}");
}

static string Describe(Effect effect) => effect switch
{
    Effect.Damage damage => $"deals {damage.Amount}",
    Effect.Stun stun => $"stuns for {stun.Time.TotalMilliseconds} ms",
    _ => throw new ArgumentOutOfRangeException(nameof(effect)),
};
