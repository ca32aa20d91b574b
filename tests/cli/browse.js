// Uses the pages that report.sh made, on a phone, and writes a line "NAME: WHAT IT SAW" for each check.
const said = [];
const say = (name, ...things) => said.push(`${name}: ${things.join('|')}`);

async function visit(name, scripts = true) {
  const frame = Object.assign(document.createElement('iframe'), {src: `${name}.html`, width: 360, height: 640});
  if (!scripts) frame.sandbox = 'allow-same-origin';
  await new Promise(onload => document.body.append(Object.assign(frame, {onload})));
  const window = frame.contentWindow, root = window.document.documentElement;
  window.onerror = message => say('error', message);
  const all = selector => [...root.querySelectorAll(selector)];
  const shown = selector => all(selector).filter(part => part.checkVisibility());
  const texts = selector => shown(selector).map(part => part.textContent.trim());
  const options = name => all(`[name=${name}] option`).map(option => option.text);
  function choose(name, text) {
    const [select] = all(`[name=${name}]`);
    select.selectedIndex = options(name).indexOf(text);
    if (select.selectedIndex < 0) throw Error(`${name} has no ${text}`);
    select.dispatchEvent(new window.Event('change', {bubbles: true}));
  }
  const save = type => new Promise(saved => {
    window.HTMLAnchorElement.prototype.click = function() { saved(this.href); };
    all(`button[value=${type}]`)[0].click();
  });
  return {window, root, all, shown, texts, options, choose, save};
}

// The words of a chart, and its numbers, which may differ by their rounding.
function drawing({all, texts}) {
  const parts = all('#plot path, #plot text').flatMap(part =>
    ['d', 'x', 'y', 'transform', 'fill', 'stroke', 'stroke-dasharray'].map(name => part.getAttribute(name)));
  return [...parts, ...texts('#plot text, figcaption, .legend label, #caption, .ranking th')].join(' ').split(/([\d.]+)/);
}

async function firstView(name) {
  const plain = drawing(await visit(name, false)), scripted = drawing(await visit(name));
  const at = plain.findIndex((part, i) => part != scripted[i] && !(Math.abs(part - scripted[i]) < 0.11));
  const same = at < 0 && plain.length == scripted.length && plain.length > 200;
  say(`${name} without scripts`, same ? 'same' : [plain, scripted].map(all => all.slice(at, at + 20).join('')));
}

async function selectors() {
  const page = await visit('chosen');
  const look = name => say(name, page.texts('.ranking tbody th'), page.texts('#plot text'));
  look('at first');
  page.choose('Batch', 'batch 1');
  look('batch');
  page.choose('Hardware', 'two');
  look('hardware');
  page.choose('Hardware', 'all hardware');
  page.all('.legend input')[1].click();
  look('switched off');
  page.all('.legend input')[1].click();
  page.choose('Measure', 'Time');
  page.choose('Workload', 'r2c single out of place, resident');
  look('workload');
  page.all('.point')[0].dispatchEvent(new PointerEvent('pointerover', {bubbles: true}));
  say('tip', page.texts('#tip'));
  page.choose('Hardware', 'one');
  const saved = new DOMParser().parseFromString(await (await fetch(await page.save('svg'))).text(), 'image/svg+xml');
  say('saved', saved.documentElement.namespaceURI, [...saved.querySelectorAll('text')].map(text => text.textContent).join(' '));
  say('png', atob((await page.save('png')).split(',')[1]).slice(1, 4));
}

async function everything() {
  const page = await visit('everything');
  let views = 0, broken = 0;
  say('phone', page.root.scrollHeight < 5 * 640, page.root.scrollWidth <= 360,
    page.all('#plot')[0].getBoundingClientRect().bottom < 640, page.shown('.ranking').length, page.shown('#plot g').length);
  for (const workload of page.options('Workload')) {
    page.choose('Workload', workload);
    for (const measure of page.options('Measure')) {
      page.choose('Measure', measure);
      views++;
      broken += /NaN|undefined|Infinity/.test(page.all('#chart')[0].innerHTML) || !page.all('.point').length;
    }
  }
  say('views', views > 100, broken);
}

onload = async () => {
  try {
    for (const name of ['everything', 'shapes', 'efficiency', 'speed-up', 'hostile']) await firstView(name);
    await selectors();
    await everything();
    const page = await visit('hostile');
    say('hostile', page.window.document.title, page.all('img, b').length, page.texts('.legend label').sort());
  } catch (error) {
    say('error', error);
  }
  document.body.textContent = said.map(line => `\n${encodeURIComponent(line)}\n`).join('');
};
