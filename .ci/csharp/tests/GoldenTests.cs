using System;
using System.IO;
using System.Linq;
using Golden;
using Golden.Shop;
using static Program;

/// <summary>What an export does not show: lookups, back references, and which row a reference leads to.</summary>
internal static class GoldenTests
{
    private static readonly Catalog Catalog = Catalog.Load(Pack("Golden"));
    private static readonly Weapon Axe = Catalog.Shop.Weapon.Get(WeaponKeys.Axe)!;
    private static readonly Armor Mail = Catalog.Shop.Armor.Get(ArmorKeys.Mail)!;

    public static void Run()
    {
        FindsRows();
        FollowsReferences();
        FollowsReferencesBack();
        NamesVariants();
        ComparesValues();
        LoadsAgain();
        HasBothHashes();
    }

    private static void FindsRows()
    {
        Expect("north, 2", Catalog.Map.Get("north", 2));
        Check(Catalog.Map.Get("north", 3) is null);
        Expect("[north, 1]", Catalog.Map.ByType(Option.Self));
        Expect("[]", Catalog.Map.ByType(Option.Err));
        Check(Catalog.Reward.ByGroupAndKind(7, Kind.Gear).Count == 2);
        Expect("[axe, 2-hander, mail, type]", Catalog.Shop.Item.All);
        Check(Catalog.Shop.Item.Get("mail") == Mail);
        Check(Catalog.Shop.Weapon.Get("mail") is null);
        Check(Catalog.Shop.Weapon.Get(null!) is null);
        Check(Catalog.Shop.Gear.ByCode(ulong.MaxValue) == Axe);
        Check(Catalog.Shop.Gear.ByCode(0) is null);
        Expect("[mail]", Catalog.Shop.Armor.ByPairs(Axe));
        Check(Catalog.Shop.Token.Count == 0);
    }

    private static void FollowsReferences()
    {
        Check(Catalog.Result.Start.Self == Catalog.Map.All[0]);
        Check(Mail.Pairs == Axe && Mail.Twin == Axe);
        Check(Catalog.Shop.Armor.Get(ArmorKeys.Type)!.Pairs is Golden.마을.재료 { 무게: 7.5 });
        Check(Catalog.Map.All[0].Rewards.SequenceEqual(Catalog.Reward.Where(reward => reward.Group == 7)));
        Check(Axe.Cost[Catalog.마을.재료.Get("wood")!] == 0.5m);
        Check(!Catalog.Shop.Weapon.All[1].Cost.TryGetValue(Catalog.마을.재료.All[0], out _));
    }

    private static void FollowsReferencesBack()
    {
        Check(Axe.Rewards.Single() == Catalog.Reward.All[0]);
        Expect("[bolt]", Mail.Spells);
        Expect("[]", Axe.Spells);
    }

    private static void NamesVariants()
    {
        Expect("[Gear, Gold, Nothing]", KindInfo.All);
        Check((int)Kind.Nothing == -1);
        Expect("fire ball", Option.FireBall.Name());
        Check(ElementInfo.Parse("불") == Element.Fire);
        Check(ElementInfo.Parse("Water") is null);
        Check(Axe.Elements.Contains(Element.Ice));
    }

    private static void ComparesValues()
    {
        Check(Axe.Bonuses[0] == new Bonus(Element.Fire, 1, 9));
        Check(Axe.Bonuses.AsSpan()[1] != Axe.Bonuses[0]);
        Expect("0.4", Catalog.Result.SellRate);
    }

    private static void LoadsAgain()
    {
        // The pack may lie at an odd place in a buffer, which its owner may then use again.
        byte[] buffer = [0, .. Pack("Golden"), 0];
        Catalog other = Catalog.Load(buffer.AsMemory(1..^1));
        Array.Clear(buffer);
        Check(other.Shop.Weapon.Get("axe") is Weapon axe && axe != Axe && axe.Bonuses == Axe.Bonuses);
        Check(other.Spell.All[0].Effects[0] == Catalog.Spell.All[0].Effects[0]);
        Check(other.Spell.All[0].Effects[0].GetHashCode() == Catalog.Spell.All[0].Effects[0].GetHashCode());
        Expect(GoldenWalker.Walk(Catalog), GoldenWalker.Walk(other));
    }

    private static void HasBothHashes()
    {
        byte[] whole = File.ReadAllBytes("Golden/whole.pack");
        Check(Catalog.SchemaHash != BitConverter.ToUInt64(whole, 24));
        Check(Catalog.SharedHash == BitConverter.ToUInt64(whole, 32));
    }
}
